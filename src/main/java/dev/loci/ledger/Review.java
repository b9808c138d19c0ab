package dev.loci.ledger;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the person said of an entry on reading it. A correction is a confirmation that gives some fields anew; the others are null. */
public record Review(
        Verdict verdict,
        Instant time,
        @Nullable String statement,
        Decision.@Nullable Status status,
        Decision.@Nullable Reach reach) {

    public Review {
        requireNonNull(verdict, "the verdict is missing");
    }

    /** Takes back whatever was said of the entry. */
    public static Review withdrawal(Instant time) {
        return new Review(Verdict.UNREVIEWED, time, null, null, null);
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
