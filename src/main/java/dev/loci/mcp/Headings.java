package dev.loci.mcp;

import dev.loci.ledger.Decision;
import dev.loci.ledger.Review;
import dev.loci.ledger.Standing;
import dev.loci.memory.MemoryInfo;
import dev.loci.model.CodeState;
import dev.loci.model.Role;
import org.jspecify.annotations.Nullable;

/** The words above each kind of item, the same in every tool. Each starts with the id that {@code read} takes. */
final class Headings {
    private Headings() {}

    static String of(MemoryInfo memory, Call call) {
        return Recalled.heading(
                "[" + memory.briefId() + "] memory",
                memory.kind().toString(),
                call.day(memory.validFrom()),
                call.projectLabel(memory.project()),
                memory.unreviewed() ? "unreviewed" : "",
                memory.backing().inWords());
    }

    static String summary(MemoryInfo memory) {
        return memory.gist().startsWith(memory.title()) ? memory.gist() : memory.title() + "\n" + memory.gist();
    }

    static String of(Decision decision, Call call) {
        return Recalled.heading(
                "[" + decision.id() + "] " + standing(decision),
                call.day(decision.time()),
                call.projectLabel(decision.project()),
                decision.review() == Review.Verdict.UNREVIEWED
                        ? ""
                        : decision.review().toString(),
                of(decision.code()),
                decision.supersededBy() == null
                        ? ""
                        : decision.endedWithItsMemory()
                                ? "since replaced"
                                : "since reversed by [" + decision.supersededBy() + "]");
    }

    private static String standing(Decision decision) {
        String reach = switch (decision.reach()) {
            case ONCE -> "that one time";
            case BRANCH -> decision.branch() == null ? "for that work" : "for branch " + decision.branch();
            case STANDING -> "standing";
        };
        return switch (decision.status()) {
            case PROPOSED ->
                decision.basis() == Decision.Basis.REMARK
                        ? "said by the user, no decision"
                        : "only proposed by an agent";
            case ACCEPTED, REJECTED, STATED -> decision.status() + " by the user, " + reach;
        };
    }

    static String of(Standing standing) {
        return switch (standing.label()) {
            case NONE -> "";
            case PROPOSED -> "only proposed";
            case SPLIT -> "partly accepted, partly rejected";
            case ACCEPTED, REJECTED, STATED, SUPERSEDED -> standing.label().toString();
        };
    }

    static String of(@Nullable CodeState code) {
        return code == null ? "" : code.inWords();
    }

    /** What {@code loci show} is given, in the form that {@code read} takes. */
    static String id(String open) {
        return open.replaceFirst("^loci show '?(.+?)'?( --at |$)", "$1$2")
                .replace(" --at ", "#")
                .replace(" --tools", "");
    }

    static String speaker(Role role, boolean subagent) {
        return subagent ? "subagent" : role == Role.USER ? "user" : "agent";
    }
}
