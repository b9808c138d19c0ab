package dev.loci.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The files and folders that exist only because of setup, so that uninstall can tell them from the user's own empty ones. */
final class Footprint {
    record Stored(List<String> paths) {
        Stored {
            requireNonNull(paths, "the list of paths is missing");
        }
    }

    private final Home home;
    private final Publisher publisher;

    Footprint(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
    }

    /** Notes which of these files, and of the folders above them, are not there yet. */
    void note(List<Path> files) throws IOException {
        try (var _ = Lock.acquire(home.create().lock("additions"))) {
            NavigableSet<String> paths = paths();
            boolean grown = false;
            for (Path file : files) {
                for (Path path = file;
                        path != null && !Files.exists(path, LinkOption.NOFOLLOW_LINKS);
                        path = path.getParent()) {
                    grown |= paths.add(path.toString());
                }
            }
            if (grown) {
                Json.write(publisher, home.path(HomeFile.FOOTPRINT), new Stored(List.copyOf(paths)));
            }
        }
    }

    /** Deletes those that hold nothing any more. */
    void clear() throws IOException {
        for (String name : paths().descendingSet()) {
            Path path = Path.of(name);
            if (isEmpty(path)) {
                publisher.delete(path);
            }
        }
        publisher.delete(home.path(HomeFile.FOOTPRINT));
    }

    private static boolean isEmpty(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> entries = Files.list(path)) {
                return entries.findAny().isEmpty();
            }
        }
        return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
                && Files.readString(path, ISO_8859_1).strip().equals("{}");
    }

    private NavigableSet<String> paths() throws IOException {
        return new TreeSet<>(Json.read(home.path(HomeFile.FOOTPRINT), Stored.class)
                .map(Stored::paths)
                .orElse(List.of()));
    }
}
