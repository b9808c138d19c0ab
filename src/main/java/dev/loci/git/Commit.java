package dev.loci.git;

import java.time.Instant;

/** One recorded change. */
public record Commit(String id, Instant time, String author, String subject) {
    public String briefId() {
        return id.substring(0, 10);
    }
}
