package dev.loci.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** Deletes the temporary files of writers that died. */
public final class Leftovers {
    /** No writer that is alive leaves its file alone for so long. If one does, its write fails and loses nothing. */
    private static final Duration ABANDONED = Duration.ofHours(1);

    private Leftovers() {}

    /** All of them below the folder. The caller holds the lock under which that folder is written. */
    public static void sweep(Path folder) throws IOException {
        sweep(folder, Instant.MAX);
    }

    /** The old ones below the folder, which needs no lock. */
    public static void sweepAbandoned(Path folder) throws IOException {
        sweep(folder, Instant.now().minus(ABANDONED));
    }

    private static void sweep(Path folder, Instant before) throws IOException {
        for (Path file : Folders.files(Files.isDirectory(folder) ? folder.toRealPath() : folder)) {
            try {
                if (Publisher.isTemporary(file)
                        && Files.getLastModifiedTime(file).toInstant().isBefore(before)) {
                    Files.delete(file);
                }
            } catch (NoSuchFileException movedIntoPlace) {
                // Its writer was alive.
            }
        }
    }
}
