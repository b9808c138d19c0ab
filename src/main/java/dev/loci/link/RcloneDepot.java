package dev.loci.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.ChildProgram;
import dev.loci.home.Environment;
import dev.loci.home.SearchPath;
import dev.loci.model.LociException;
import dev.loci.redact.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Whatever the person's own rclone reaches. Only encrypted files pass through {@code transit}. */
record RcloneDepot(String remote, Path transit, Publisher publisher, Environment environment) implements Depot {
    /** A transfer that stalls is ended by rclone's own time-outs long before. */
    private static final Duration PATIENCE = Duration.ofHours(6);

    private static final List<String> OPTIONS = List.of(
            "--retries=1", "--low-level-retries=2", "--contimeout=15s", "--timeout=60s", "--ask-password=false");
    private static final int NO_SUCH_FOLDER = 3;

    @Override
    public Map<String, Long> list() throws IOException {
        ChildProgram listing =
                run(List.of("lsf", "--recursive", "--max-depth=2", "--files-only", "--format=sp", "--", remote));
        var sizes = new TreeMap<String, Long>();
        (listing.status() == NO_SUCH_FOLDER ? "" : required(listing))
                .lines()
                .map(line -> line.split(";", 2))
                .filter(fields -> fields.length == 2 && NAME.matcher(fields[1]).matches())
                .forEach(fields -> sizes.put(fields[1], Long.parseLong(fields[0])));
        return sizes;
    }

    @Override
    public Path fetch(Collection<String> names) throws IOException {
        Path folder = transit.resolve("in");
        if (!names.isEmpty()) {
            required(run(List.of("copy", only(names), "--", remote, folder.toString())));
        }
        return folder;
    }

    @Override
    public long put(String name, Publisher.Content content) throws IOException {
        Path folder = transit.resolve("out");
        publisher.withoutForcing().publish(folder.resolve(name), content);
        long size = Files.size(folder.resolve(name));
        required(run(List.of("move", "--no-traverse", only(List.of(name)), "--", folder.toString(), remote)));
        return size;
    }

    @Override
    public void delete(Collection<String> names) throws IOException {
        if (!names.isEmpty()) {
            required(run(List.of("delete", only(names), "--", remote)));
        }
    }

    @Override
    public void tidy(String computer) throws IOException {
        Folders.deleteTree(transit);
    }

    private String only(Collection<String> names) throws IOException {
        Path list = transit.resolve("names");
        publisher.withoutForcing().publish(list, String.join("\n", names).getBytes(UTF_8));
        return "--files-from-raw=" + list;
    }

    private ChildProgram run(List<String> arguments) throws IOException {
        String program = SearchPath.find(environment, "rclone")
                .orElseThrow(() -> LociException.failure(
                        "%s is reached through rclone, which is not on the PATH. For a folder of that name, write ./ before it."
                                .formatted(Redactor.redact(remote))))
                .toString();
        return ChildProgram.run(
                "The link",
                Stream.of(List.of(program), OPTIONS, arguments)
                        .flatMap(List::stream)
                        .toList(),
                environment.variables(),
                environment.userHome(),
                PATIENCE);
    }

    private String required(ChildProgram rclone) {
        if (rclone.status() != 0) {
            String cause = rclone.err().lines().reduce("", (_, last) -> last).replaceFirst("^[\\d/]+ [\\d:]+ ", "");
            throw LociException.failure(Redactor.redact(
                    "%s cannot be reached. Nothing is lost, and the next round tries again. rclone says: %s"
                            .formatted(remote, cause)));
        }
        return rclone.out();
    }
}
