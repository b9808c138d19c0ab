package dev.loci.fixes;

import dev.loci.index.Quote;
import dev.loci.model.Citation;
import dev.loci.model.SessionId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One error in one conversation, from its first appearance until its command passed. Its JSON is a promise to scripts.
 *
 * @param error the line that says what went wrong
 * @param otherErrors more such lines from the same output
 * @param failed the command, as it first failed
 * @param times how often it failed with this error
 * @param fix null if the command never passed, or no change can be credited with that
 * @param passedUnchanged whether it passed with no change that the conversation shows
 */
public record Failure(
        String error,
        List<String> otherErrors,
        SessionId session,
        Quote failed,
        int times,
        Instant lastSeen,
        @Nullable Fix fix,
        boolean passedUnchanged) {
    /**
     * What cured an error.
     *
     * @param changes the first few of those that are credited
     * @param moreChanges how many others are credited
     * @param otherChanges how many more were made before the pass, with nothing to tie them to the error
     * @param reason what the agent said between the failure and the first of the changes
     * @param passed the command as it passed, which may itself be the change
     * @param seconds how long the error lasted, without long pauses
     */
    public record Fix(
            List<Change> changes,
            int moreChanges,
            int otherChanges,
            @Nullable Quote reason,
            Quote passed,
            long seconds) {}

    /** An edit, with its files and the start of its diff, or a command, with neither. */
    public record Change(String summary, List<String> files, String diff, Instant time, Citation source) {}
}
