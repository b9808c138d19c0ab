package dev.loci.code;

import static java.util.Objects.requireNonNullElse;

import dev.loci.model.LociException;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The code that {@code why} is asked about. */
sealed interface Target {
    /** Lines of a file, counted from 1. */
    record InFile(Path file, int from, int to) implements Target {
        boolean isWhole() {
            return to == Integer.MAX_VALUE;
        }
    }

    /** A commit or, if there is none of that name, a file that is gone. */
    record Revision(String name, Path file) implements Target {}

    record PullRequest(int number) implements Target {}

    /** A file that exists goes before the other readings. */
    static Target parse(String typed, Path folder) {
        if (typed.isBlank()) {
            throw LociException.usage("Name a file, FILE:LINE, a commit or a pull request's number.");
        }
        try {
            return read(typed.strip(), folder);
        } catch (InvalidPathException e) {
            throw LociException.usage("'%s' is no file name: %s.".formatted(typed, e.getReason()));
        }
    }

    private static Target read(String typed, Path folder) {
        Matcher request = Pattern.compile(
                        "(?:[#!]|https?://\\S+/(?:pull|merge_requests)/)(\\d{1,9})(?:[/?#]\\S*)?|(\\d{1,6})")
                .matcher(typed);
        // As compilers, editors and GitHub write them.
        Matcher lines = Pattern.compile("(.+?)(?::|#L)(\\d{1,9})(?:[-,]L?(\\d{1,9})|:\\d*)?")
                .matcher(typed);
        boolean exists =
                new File(typed).isAbsolute() ? new File(typed).exists() : new File(folder.toFile(), typed).exists();
        if (exists) {
            return new InFile(folder.resolve(typed).normalize(), 1, Integer.MAX_VALUE);
        }
        if (request.matches()) {
            return new PullRequest(Integer.parseInt(requireNonNullElse(request.group(1), request.group(2))));
        }
        if (!lines.matches()) {
            return new Revision(typed, folder.resolve(typed).normalize());
        }
        int from = Integer.parseInt(lines.group(2));
        int to = lines.group(3) == null ? from : Integer.parseInt(lines.group(3));
        if (from < 1 || to < from) {
            throw LociException.usage(
                    "'%s' names no lines. They count from 1, and a range runs upwards.".formatted(typed));
        }
        return new InFile(folder.resolve(lines.group(1)).normalize(), from, to);
    }
}
