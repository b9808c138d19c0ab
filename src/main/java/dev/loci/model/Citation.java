package dev.loci.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of an original that back a quote.
 *
 * @param path where the client kept the file
 * @param start offset of the first byte in the decompressed original
 * @param end offset after the last byte
 * @param sha256 hash of those bytes
 * @param revision only if the file has been rewritten since, so that the offsets are not those of its current bytes
 */
public record Citation(
        String path,
        long start,
        long end,
        String sha256,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Integer revision) {
    public Citation(String path, long start, long end, String sha256) {
        this(path, start, end, sha256, null);
    }
}
