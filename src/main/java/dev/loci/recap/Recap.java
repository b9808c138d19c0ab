package dev.loci.recap;

import dev.loci.ledger.Decision;
import dev.loci.memory.Kind;
import dev.loci.model.ClientId;
import dev.loci.model.CodeState;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The work of a period. Its JSON is a promise to scripts. Each {@code open} is the command that shows the source.
 *
 * @param days the latest first, and none that is empty
 */
public record Recap(List<Day> days) {
    /** Only what was left open. */
    public Recap stillOpen() {
        return new Recap(days.stream()
                .filter(day -> !day.leftOpen().isEmpty())
                .map(day ->
                        new Day(day.day(), day.project(), List.of(), List.of(), List.of(), List.of(), day.leftOpen()))
                .toList());
    }

    /** One project on one day. Each list is in the order of time. */
    public record Day(
            LocalDate day,
            String project,
            List<Worked> worked,
            List<Decided> decided,
            List<Noted> noted,
            List<Landed> landed,
            List<Left> leftOpen) {}

    /**
     * A conversation's part in the day.
     *
     * @param topic its title, or else the day's first request
     */
    public record Worked(
            String topic,
            String sessionId,
            ClientId client,
            @Nullable String branch,
            Instant time,
            String open) {}

    /**
     * An entry of the ledger that is unmistakable and still in force.
     *
     * @param statement for a rejection it is the thing refused, so never show it without the status
     */
    public record Decided(String id, Decision.Status status, String statement, Instant time, String open) {}

    /** A memory that was written, and still holds. */
    public record Noted(String id, Kind kind, String title, Instant time, String open) {}

    /**
     * A commit that was made, or a pull request that was merged.
     *
     * @param commit null for a pull request
     * @param title the commit's subject, which may be empty, or the pull request's address
     * @param code what has become of a commit, if the repository is here to tell
     */
    public record Landed(
            @Nullable String commit,
            String title,
            @Nullable CodeState code,
            String sessionId,
            Instant time,
            String open) {}

    /**
     * Something that a conversation left undone, and that no later one took over.
     *
     * @param text the request, the command, the to-dos one on a line, or the pull request's address
     * @param resume the command that goes on with the conversation
     */
    public record Left(
            Reason reason,
            String text,
            String sessionId,
            @Nullable String branch,
            String open,
            String resume) {}

    /** Why work counts as open. */
    public enum Reason {
        UNANSWERED,
        FAILING,
        TODOS,
        UNMERGED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
