package dev.loci.model;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One thing said or done in a conversation. Its texts are redacted.
 *
 * @param span the record that holds it
 * @param ordinal its record's place in the conversation, in the terms that rewinds use
 * @param timeIsExact false if the record has no time and a neighbour's or the file's stands in
 * @param id the client's own id for the record
 * @param key the same for every copy of this entry, in whichever file
 * @param subagent whether a subagent produced it
 * @param spentBefore the tokens of its file's earlier entries
 */
public record Entry(
        Span span,
        long ordinal,
        Instant time,
        boolean timeIsExact,
        @Nullable String id,
        long key,
        @Nullable String branch,
        boolean subagent,
        Tokens spentBefore,
        Body body) {
    public Entry after(Tokens spent) {
        return new Entry(span, ordinal, time, timeIsExact, id, key, branch, subagent, spent, body);
    }

    public boolean beginsTurn() {
        return body instanceof Body.Message said && said.form() == Body.Form.PROMPT;
    }

    /** A range of bytes in a decompressed original, and their hash. */
    public record Span(long start, long end, String sha256) {}
}
