package dev.loci.forget;

import dev.loci.disk.Folders;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Every file that Loci keeps, found by walking, so that even one that is not declared is not missed. */
record HomeFiles(Home home, Path memories) {
    /** Without git's own files, and without those that hold nothing of the person's. */
    List<Path> all() throws IOException {
        Set<Path> files = new TreeSet<>();
        // Any of these may be a link to another disk, which a walk from above would not enter.
        for (Path root : List.of(home.root(), home.vault(), home.state(), home.cache(), memories)) {
            if (Files.isSymbolicLink(root) || root.equals(home.root()) || !root.startsWith(home.root())) {
                files.addAll(under(root));
            }
        }
        Path git = memories.resolve(".git");
        return files.stream()
                .filter(file -> !file.startsWith(git) && treatmentOf(file) != HomeFile.Forget.NOT_THE_PERSONS)
                .toList();
    }

    HomeFile.Forget treatmentOf(Path file) {
        return home.declarationOf(file)
                .map(HomeFile::forget)
                .orElse(file.startsWith(home.cache()) ? HomeFile.Forget.DELETED : HomeFile.Forget.TEXTS_OVERWRITTEN);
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

    boolean isSegment(Path file) {
        return file.startsWith(home.path(HomeFile.SEGMENTS));
    }
}
