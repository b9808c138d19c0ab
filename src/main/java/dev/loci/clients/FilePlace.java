package dev.loci.clients;

import dev.loci.disk.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Asks where a file lies, whatever the depth of its path. */
public final class FilePlace {
    private FilePlace() {}

    /** The folder that many steps above; the root if there are fewer. */
    public static Path above(Path path, int steps) {
        Path parent = path.getParent();
        return steps == 0 || parent == null ? path : above(parent, steps - 1);
    }

    /** The name of the folder that many steps above; empty if there is none. */
    public static String nameAbove(Path path, int steps) {
        int index = path.getNameCount() - 1 - steps;
        return index < 0 ? "" : path.getName(index).toString();
    }

    /** What is in the folder; nothing if it cannot be listed. */
    public static List<Path> children(Path folder) {
        try {
            return Folders.list(folder);
        } catch (IOException e) {
            return List.of();
        }
    }
}
