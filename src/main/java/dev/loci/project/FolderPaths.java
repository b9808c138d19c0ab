package dev.loci.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Compares folders' paths as transcripts give them: the folders may be gone, or another operating system's. */
public final class FolderPaths {
    /** Where file systems ignore case unless told otherwise: Windows, also as Linux mounts it, and macOS. */
    private static final Pattern IGNORES_CASE = Pattern.compile("(?i:[a-z]:/|//|/mnt/[a-z]/)|/Users/|/Volumes/");

    private FolderPaths() {}

    /** Whether the path is the folder, or lies below it. */
    public static boolean isWithin(String path, String folder) {
        String inner = path.replace('\\', '/') + "/";
        String outer = folder.replace('\\', '/') + (folder.endsWith("/") || folder.endsWith("\\") ? "" : "/");
        return inner.length() >= outer.length() && areSame(inner.substring(0, outer.length()), outer);
    }

    /** Both have forward slashes. */
    static boolean areSame(String one, String other) {
        if (one.equals(other) || !one.equalsIgnoreCase(other)) {
            return one.equals(other);
        }
        try {
            return Files.isSameFile(Path.of(one), Path.of(other));
        } catch (IOException | InvalidPathException gone) {
            return IGNORES_CASE.matcher(one).lookingAt()
                    || IGNORES_CASE.matcher(other).lookingAt();
        }
    }
}
