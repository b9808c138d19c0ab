package dev.loci.index;

import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Hashes;
import dev.loci.model.FileId;
import dev.loci.model.Project;
import dev.loci.model.Summary;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One revision of one original, as far as it has been read.
 *
 * @param key its manifest's key
 * @param current false for a revision that a rewrite has replaced
 * @param altered a forgotten text or a withheld turn is overwritten in it
 * @param stamp its manifest's stamp when it was last read to its end, else 0
 * @param remnant 0 if it has all its entries; else it has only those that the next revision lacks, and this tells which that was
 * @param read how many of its bytes have been read
 * @param title a title that the client kept outside the file
 */
public record Source(
        String key,
        int revision,
        boolean current,
        boolean altered,
        long stamp,
        long remnant,
        FileId file,
        String path,
        long bytes,
        long read,
        Instant modified,
        @Nullable String folder,
        Project project,
        @Nullable String title,
        Summary summary) {

    /** What ties its documents together. */
    public static long id(String key, int revision) {
        return Hashes.key(key, Integer.toString(revision));
    }

    /** When its conversation began, as far as the file tells. */
    public Instant begun() {
        return requireNonNullElse(summary.begun(), modified);
    }
}
