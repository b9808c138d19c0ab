package dev.loci.rules;

import dev.loci.model.Guard;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A rule in force. Its JSON is a promise to scripts.
 *
 * @param id a memory's, or a ledger entry's
 * @param text on one line
 * @param project {@code org/*} for a whole organisation, and {@code *} for everywhere
 * @param personal whether it stays on this computer
 * @param open the command that shows where it comes from
 * @param guard the one that is on
 * @param proposedGuard one that its file names, and that is not on
 */
public record Rule(
        String id,
        String shortId,
        Source source,
        String text,
        String project,
        Instant time,
        boolean personal,
        String open,
        @Nullable Guard guard,
        @Nullable Guard proposedGuard) {
    /** Where it is kept. */
    public enum Source {
        MEMORY,
        LEDGER;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
