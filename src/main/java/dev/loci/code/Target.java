package dev.loci.code;

import static java.util.Objects.requireNonNullElse;

import dev.loci.model.LociException;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The code that {@code why} is asked about. */
sealed interface Target {
    /**
     * Lines of a file, counted from 1.
     *
     * @param name as it was typed, without the lines
     * @param file relative only if the project has no folder here
     */
    record InFile(String name, Path file, int from, int to) implements Target {
        boolean isWhole() {
            return to == Integer.MAX_VALUE;
        }
    }

    /** A commit or, if there is none of that name, a file that is gone. */
    record Revision(String name, Path file) implements Target {}

    /** {@code repository} is the path in its address, such as "acme/shop", or null for a bare number. */
    record PullRequest(int number, @Nullable String repository) implements Target {
        boolean isAt(String path) {
            return path.equalsIgnoreCase(repository);
        }
    }

    /** A file that exists goes before the other readings. {@code folder} is null for a project that has none here. */
    static Target parse(String typed, @Nullable Path folder) {
        if (typed.isBlank()) {
            throw LociException.usage("Name a file, FILE:LINE, a commit or a pull request's number.");
        }
        try {
            return read(typed.strip(), folder);
        } catch (InvalidPathException e) {
            throw LociException.usage("'%s' is no file name: %s.".formatted(typed, e.getReason()));
        }
    }

    private static Path place(String name, @Nullable Path folder) {
        return (folder == null ? Path.of(name) : folder.resolve(name)).normalize();
    }

    private static Target read(String typed, @Nullable Path folder) {
        Matcher request = Pattern.compile(
                        "(?:[#!]|https?://[^/\\s]+/(\\S+?)(?:/-)?/(?:pull|pulls|pull-requests|merge_requests)/)(\\d{1,9})(?:[/?#]\\S*)?|(\\d{1,6})")
                .matcher(typed);
        // As compilers, editors and GitHub write them.
        Matcher lines = Pattern.compile("(.+?)(?::|#L)(\\d{1,9})(?:[-,]L?(\\d{1,9})|:\\d*)?")
                .matcher(typed);
        boolean exists = new File(typed).isAbsolute()
                ? new File(typed).exists()
                : folder != null && new File(folder.toFile(), typed).exists();
        if (exists) {
            return new InFile(typed, place(typed, folder), 1, Integer.MAX_VALUE);
        }
        if (request.matches()) {
            return new PullRequest(
                    Integer.parseInt(requireNonNullElse(request.group(2), request.group(3))), request.group(1));
        }
        if (!lines.matches()) {
            return new Revision(typed, place(typed, folder));
        }
        int from = Integer.parseInt(lines.group(2));
        int to = lines.group(3) == null ? from : Integer.parseInt(lines.group(3));
        if (from < 1 || to < from) {
            throw LociException.usage(
                    "'%s' names no lines. They count from 1, and a range runs upwards.".formatted(typed));
        }
        return new InFile(lines.group(1), place(lines.group(1), folder), from, to);
    }
}
