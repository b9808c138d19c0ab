package dev.loci.disk;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Deleting and replacing, with the same outcome on every platform. Windows refuses both for a read-only file, as git's
 * objects are, and for as long as another program has the file open, as a virus scanner or a reader does for a moment.
 */
public final class FileRules {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(20);

    @FunctionalInterface
    interface Change {
        boolean make() throws IOException;
    }

    private FileRules() {}

    public static boolean arePosix(Path path) {
        return path.getFileSystem().getSeparator().equals("/");
    }

    /** Returns whether it existed. */
    public static boolean delete(Path path) throws IOException {
        return arePosix(path) ? Files.deleteIfExists(path) : insist(path, () -> Files.deleteIfExists(path));
    }

    /** Moves a file or folder in one step. */
    public static void replace(Path source, Path target) throws IOException {
        if (arePosix(target)) {
            move(source, target);
        } else {
            insist(target, () -> move(source, target));
        }
    }

    private static boolean move(Path source, Path target) throws IOException {
        Files.move(source, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        return true;
    }

    static boolean insist(Path target, Change change) throws IOException {
        long end = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                return change.make();
            } catch (FileSystemException e) {
                // A file in use has no exception of its own.
                boolean mayPass = e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
                if (!mayPass || System.nanoTime() - end > 0) {
                    throw e;
                }
                if (!madeWritable(target)) {
                    LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
                }
            }
        }
    }

    private static boolean madeWritable(Path path) {
        try {
            boolean readOnly = Boolean.TRUE.equals(Files.getAttribute(path, "dos:readonly", LinkOption.NOFOLLOW_LINKS));
            if (readOnly) {
                Files.setAttribute(path, "dos:readonly", false, LinkOption.NOFOLLOW_LINKS);
            }
            return readOnly;
        } catch (IOException goneOrInUse) {
            return false;
        }
    }
}
