package dev.loci.ledger;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.index.Quote;
import dev.loci.model.ClientId;
import dev.loci.model.CodeState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the ledger. Its JSON is a promise to scripts.
 *
 * @param id the same after every rebuild
 * @param statement what was proposed or laid down; for a rejection it is the thing refused, so never show it without the status
 * @param clear whether it is explicit and complete enough to be understood without its conversation
 * @param branch where the work took place, if the client recorded that
 * @param files those edited in consequence, relative to the project where possible, and those that it names
 * @param proposal null for a rule that the person stated
 * @param reply null for a proposal that nobody took up
 * @param supersededBy the id of the later entry that reversed it, or of the memory with which it ended
 * @param code what has become of the work that it led to; the ledger itself leaves it null
 */
public record Decision(
        String id,
        Status status,
        String statement,
        Reach reach,
        Basis basis,
        boolean clear,
        ClientId client,
        String sessionId,
        String project,
        @Nullable String branch,
        Instant time,
        List<String> files,
        @Nullable Quote proposal,
        @Nullable Quote reply,
        @Nullable String supersededBy,
        Review.Verdict review,
        @JsonUnwrapped Merit merit,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable CodeState code) {

    /** Other branches start from these, so what was settled there holds for them too. */
    private static final Set<String> TRUNKS = Set.of("main", "master", "trunk");

    public static final Comparator<Decision> MOST_PROMISING_FIRST = Comparator.comparing(
                    (Decision entry) -> entry.merit.unmistakable)
            .thenComparingDouble(entry -> entry.merit.worth)
            .reversed();

    /** What is to be done with an entry.
     *
     * @param worth from 0 to 1: how likely its turn is to hold something that lasts
     * @param suggested whether it is worth the person's look, and has not had one
     * @param unmistakable whether agents are told it unasked
     * @param memoryId the memory that it has become
     */
    public record Merit(
            double worth,
            boolean suggested,
            boolean unmistakable,
            @Nullable String memoryId) {}

    /** What the person made of it. */
    public enum Status {
        PROPOSED,
        ACCEPTED,
        REJECTED,
        STATED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** How far it holds, narrowest first. */
    public enum Reach {
        ONCE,
        BRANCH,
        STANDING;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What in the conversation it was read from. */
    public enum Basis {
        WORDS,
        PLAN,
        QUESTION,
        REFUSAL,
        /** Words of the person's that may be worth keeping, in which no decision could be read. */
        REMARK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Whether the person decided it, and has neither reversed nor dismissed it since. */
    public boolean inForce() {
        return status != Status.PROPOSED && supersededBy == null && review != Review.Verdict.DISMISSED;
    }

    /** Whether it binds work on that branch; null stands for no known branch. */
    boolean holdsOn(@Nullable String current) {
        return inForce() && reach != Reach.ONCE && (!holdsOnlyOnItsBranch() || Objects.equals(branch, current));
    }

    boolean holdsOnlyOnItsBranch() {
        return reach == Reach.BRANCH && branch != null && !TRUNKS.contains(branch);
    }

    /** Whether it gives leave to push, merge, delete or skip a check, which never stands. */
    boolean givesLeave() {
        return status != Status.REJECTED && Reaches.permits(statement);
    }

    /** A memory's id has hyphens, and an entry's has none. */
    public boolean endedWithItsMemory() {
        return supersededBy != null && supersededBy.contains("-");
    }

    /** Its status as people read it. */
    public String label() {
        return basis == Basis.REMARK && status == Status.PROPOSED ? "remarked" : status.toString();
    }

    /** The words that it rests on most: the person's, or else the agent's. */
    public Quote evidence() {
        return requireNonNull(reply == null ? proposal : reply);
    }

    Decision withWork(@Nullable String onBranch, List<String> onFiles) {
        return new Decision(
                id,
                status,
                statement,
                reach,
                basis,
                clear,
                client,
                sessionId,
                project,
                onBranch,
                time,
                onFiles,
                proposal,
                reply,
                supersededBy,
                review,
                merit,
                code);
    }

    Decision placed(String inProject, @Nullable String successor, Merit judged) {
        return new Decision(
                id, status, statement, reach, basis, clear, client, sessionId, inProject, branch, time, files, proposal,
                reply, successor, review, judged, code);
    }

    public Decision with(@Nullable CodeState state) {
        return new Decision(
                id,
                status,
                statement,
                reach,
                basis,
                clear,
                client,
                sessionId,
                project,
                branch,
                time,
                files,
                proposal,
                reply,
                supersededBy,
                review,
                merit,
                state);
    }

    /** As that review leaves it. */
    Decision reviewed(Review by) {
        boolean becomesARule = basis == Basis.REMARK && by.verdict() == Review.Verdict.CONFIRMED;
        return new Decision(
                id,
                requireNonNullElse(by.status(), becomesARule ? Status.STATED : status),
                requireNonNullElse(by.statement(), statement),
                requireNonNullElse(by.reach(), becomesARule ? Reach.STANDING : reach),
                basis,
                by.verdict() == Review.Verdict.DROPPED ? clear : by.verdict() == Review.Verdict.CONFIRMED,
                client,
                sessionId,
                project,
                branch,
                time,
                files,
                proposal,
                reply,
                supersededBy,
                by.verdict(),
                merit,
                code);
    }
}
