package dev.loci.vault;

import dev.loci.model.FileId;
import dev.loci.model.Project;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A client's file, offered to the vault.
 *
 * @param size its size on disk, which only guides buffers and the check for room
 * @param onlyGrew the caller saw this same file earlier, shorter, so comparing the two ends of what is stored is enough
 * @param altered some of it has been overwritten
 */
public record Incoming(
        FileId file,
        @Nullable String folder,
        Project project,
        @Nullable String title,
        @Nullable Instant begun,
        Path path,
        long size,
        Instant modified,
        boolean onlyGrew,
        boolean altered,
        Opener content) {

    /** A revision that another vault holds. */
    static Incoming of(Manifest manifest, Revision revision, Vault from) {
        return new Incoming(
                manifest.file(),
                manifest.folder(),
                manifest.project(),
                manifest.title(),
                manifest.begun(),
                pathOf(revision.path()),
                revision.bytes(),
                revision.modified(),
                false,
                revision.altered(),
                () -> from.open(revision, 0));
    }

    /** Another operating system allows characters that this one may not. */
    public static Path pathOf(String elsewhere) {
        try {
            return Path.of(elsewhere);
        } catch (InvalidPathException e) {
            return Path.of(elsewhere.replaceAll("[^\\w./\\\\-]", "_"));
        }
    }

    /** Opens the file's bytes afresh each time. */
    @FunctionalInterface
    public interface Opener {
        InputStream open() throws IOException;
    }
}
