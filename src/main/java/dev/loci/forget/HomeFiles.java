package dev.loci.forget;

import dev.loci.disk.Folders;
import dev.loci.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Every file that Loci keeps, found by walking, so that a place which a later feature adds is not missed. */
public record HomeFiles(Home home, Path memories) {
    /** Without git's own files, and without the model that the program unpacks. */
    List<Path> all() throws IOException {
        Set<Path> files = new TreeSet<>();
        // Any of these may be a link to another disk, which a walk from above would not enter.
        for (Path root : List.of(home.root(), home.vault(), home.state(), home.cache(), memories)) {
            if (Files.isSymbolicLink(root) || root.equals(home.root()) || !root.startsWith(home.root())) {
                files.addAll(under(root));
            }
        }
        Path git = memories.resolve(".git");
        Path models = home.cache().resolve("models");
        return files.stream()
                .filter(file -> !file.startsWith(git) && !file.startsWith(models))
                .toList();
    }

    static List<Path> under(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        Path real = folder.toRealPath();
        return Folders.files(real).stream()
                .map(file -> folder.resolve(real.relativize(file)))
                .toList();
    }

    /** Closing a lock's file would release the lock, and they are all empty. */
    static boolean hasContent(Path file) {
        return file.toFile().length() > 0;
    }

    boolean isSegment(Path file) {
        return file.startsWith(home.vault().resolve("segments"));
    }

    /** Whether it is made anew after forgetting. */
    boolean isDerived(Path file) {
        return file.startsWith(home.cache());
    }

    /** Whether Loci needs the names, paths and hashes in it to work, so that a text in it is reported and not overwritten. */
    boolean isVital(Path file) {
        boolean prose = Stream.of("pages", "bin/memories", "bin/notes")
                .map(home.vault()::resolve)
                .anyMatch(file::startsWith);
        return (file.startsWith(home.vault()) && !prose)
                || file.equals(home.settings())
                || Stream.of("consent.json", "additions.json", "answer-consent.json", "worker")
                        .map(home.state()::resolve)
                        .anyMatch(file::startsWith);
    }
}
