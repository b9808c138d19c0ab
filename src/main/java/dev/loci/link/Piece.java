package dev.loci.link;

import dev.loci.model.FileId;
import dev.loci.model.Project;
import dev.loci.vault.Vault;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one revision of an original. It fits onto any copy that begins with the same bytes.
 *
 * @param before the SHA-256 of the original's first {@code from} bytes
 * @param upTo that of its first {@code to} bytes
 * @param segments stands for the sender's list of segments, so that an equal revision is known without reading it
 */
record Piece(
        FileId file,
        @Nullable String folder,
        Project project,
        @Nullable String title,
        @Nullable Instant begun,
        String path,
        Instant modified,
        boolean altered,
        long from,
        String before,
        long to,
        String upTo,
        long segments) {
    String key() {
        return Vault.key(file);
    }
}
