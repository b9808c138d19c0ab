package dev.loci.ledger;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the person said of an entry on reading it. A correction is a confirmation that gives some fields anew; the others are null.
 *
 * @param earlier the review that this one replaced, to which an undo returns
 */
public record Review(
        Verdict verdict,
        Instant time,
        @Nullable String statement,
        Decision.@Nullable Status status,
        Decision.@Nullable Reach reach,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Review earlier) {

    public Review(
            Verdict verdict,
            Instant time,
            @Nullable String statement,
            Decision.@Nullable Status status,
            Decision.@Nullable Reach reach) {
        this(verdict, time, statement, status, reach, null);
    }

    public Review {
        requireNonNull(verdict, "the verdict is missing");
    }

    /** Takes back whatever was said of the entry. */
    public static Review withdrawal(Instant time) {
        return new Review(Verdict.UNREVIEWED, time, null, null, null);
    }

    /** This one in that one's place, with the corrections that it does not give anew. Saying the same again changes nothing. */
    Review after(Review before) {
        var merged = new Review(
                verdict,
                before.time,
                statement == null ? before.statement : statement,
                status == null ? before.status : status,
                reach == null ? before.reach : reach,
                before.earlier);
        return merged.equals(before)
                ? before
                : new Review(verdict, time, merged.statement, merged.status, merged.reach, before);
    }

    /** Whether the entry stands. */
    public enum Verdict {
        UNREVIEWED,
        CONFIRMED,
        DISMISSED,
        /** It may be right, but is not worth a memory. */
        DROPPED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
