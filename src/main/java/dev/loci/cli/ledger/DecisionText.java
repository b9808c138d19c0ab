package dev.loci.cli.ledger;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.index.Quote;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Review;
import dev.loci.memory.mif.Ids;
import dev.loci.text.Texts;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A ledger entry as people read it. */
final class DecisionText {
    private static final int LONGEST_QUOTE = 200;

    private DecisionText() {}

    static String of(Decision decision, boolean withProject, Invocation invocation) {
        Terminal terminal = invocation.terminal();
        String reach = decision.reach() == Decision.Reach.BRANCH && decision.branch() != null
                ? "branch " + decision.branch()
                : decision.reach().toString();
        String facts = Stream.of(
                        decision.id(),
                        Wording.day(decision.time(), invocation.environment()),
                        withProject ? decision.project() : "",
                        decision.status() == Decision.Status.PROPOSED ? "" : reach,
                        decision.merit().suggested()
                                ? "suggested"
                                : decision.review() == Review.Verdict.UNREVIEWED
                                        ? ""
                                        : decision.review().toString(),
                        decision.merit().memoryId() == null
                                ? ""
                                : "memory " + Ids.brief(decision.merit().memoryId()),
                        decision.supersededBy() == null
                                ? ""
                                : decision.endedWithItsMemory()
                                        ? "ended with its memory"
                                        : "superseded by " + decision.supersededBy(),
                        decision.code() == null ? "" : decision.code().inWords(),
                        "session " + decision.sessionId())
                .filter(fact -> !fact.isEmpty())
                .collect(Collectors.joining(" · "));
        return terminal.styled(Terminal.Style.BOLD, decision.label() + ": " + decision.statement()) + "\n"
                + quoted(decision.client().title(), decision.proposal())
                + quoted("You", decision.reply())
                + terminal.styled(Terminal.Style.FAINT, "  " + facts) + "\n";
    }

    private static String quoted(String speaker, @Nullable Quote quote) {
        return quote == null
                ? ""
                : "  " + speaker + ": " + Terminal.plain(Texts.oneLine(quote.quote(), LONGEST_QUOTE)) + "\n";
    }
}
