package dev.loci.cli.ledger;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Decisions;
import dev.loci.ledger.Review;
import dev.loci.ledger.Review.Verdict;
import dev.loci.model.LociException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "review",
        description = "Confirm, correct or dismiss a decision. Without an id, go through the suggestions.")
final class ReviewCommand extends LociCommand {

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Parameters(arity = "0..1", paramLabel = "ID", description = "A decision's id, or the start of it.")
    @Nullable
    String id;

    @Option(names = "--confirm", description = "It is right: keep it as a memory.")
    boolean confirm;

    @Option(names = "--dismiss", description = "It is no decision, or holds no longer.")
    boolean dismiss;

    @Option(names = "--drop", description = "It may be right, but is not worth a memory.")
    boolean drop;

    @Option(names = "--reset", description = "Take an earlier review back.")
    boolean reset;

    @Option(names = "--statement", paramLabel = "TEXT", description = "Confirm it in these words.")
    @Nullable
    String statement;

    @Option(names = "--status", paramLabel = "accepted|rejected|stated", description = "Confirm it with this status.")
    Decision.@Nullable Status status;

    @Option(names = "--reach", paramLabel = "once|branch|standing", description = "Confirm it with this reach.")
    Decision.@Nullable Reach reach;

    @Override
    public int run(Invocation invocation) throws IOException {
        boolean confirms = confirm || statement != null || status != null || reach != null;
        long verdicts =
                Stream.of(confirms, dismiss, drop, reset).filter(given -> given).count();
        if (verdicts > 1) {
            throw LociException.usage(
                    "Confirm or correct it, dismiss it, drop it or reset it: one of these at a time.");
        }
        Decisions decisions = invocation.loci().decisions();
        if (verdicts == 0) {
            return goThrough(
                    id == null ? suggestions(invocation) : List.of(decisions.find(invocation.caller(), id)),
                    invocation);
        }
        if (id == null) {
            throw LociException.usage("Give the id of the decision. `loci decisions` shows it.");
        }
        Decision reviewed = record(
                id,
                confirms
                        ? Verdict.CONFIRMED
                        : dismiss ? Verdict.DISMISSED : drop ? Verdict.DROPPED : Verdict.UNREVIEWED,
                statement,
                invocation);
        if (json) {
            invocation.terminal().printJson(reviewed);
        } else {
            invocation
                    .terminal()
                    .print(DecisionText.of(reviewed, true, invocation).stripTrailing());
        }
        return DONE;
    }

    private List<Decision> suggestions(Invocation invocation) throws IOException {
        return invocation
                .loci()
                .decisions()
                .list(invocation.caller(), scope.scope(), Decisions.Filter.SUGGESTIONS, 0)
                .decisions();
    }

    private int goThrough(List<Decision> waiting, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(new Decisions.Listing(waiting, waiting.size()));
        } else if (waiting.isEmpty()) {
            terminal.tell("Nothing awaits review.");
        } else {
            for (Decision decision : waiting) {
                terminal.print(DecisionText.of(decision, scope.allProjects, invocation));
                if (!askAbout(decision, invocation)) {
                    break;
                }
            }
        }
        return waiting.isEmpty() ? NOTHING_FOUND : DONE;
    }

    /** False if the person has had enough. */
    private boolean askAbout(Decision decision, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        while (true) {
            switch (terminal.ask("[c]onfirm, [r]eword, [d]ismiss, [n]ot worth keeping, [s]kip or [q]uit?")
                    .orElse("q")
                    .toLowerCase(Locale.ROOT)) {
                case "c", "confirm" -> record(decision.id(), Verdict.CONFIRMED, null, invocation);
                case "d", "dismiss" -> record(decision.id(), Verdict.DISMISSED, null, invocation);
                case "n" -> record(decision.id(), Verdict.DROPPED, null, invocation);
                case "r", "reword" -> {
                    String words = terminal.ask("In your words:").orElse("");
                    if (words.isEmpty()) {
                        continue;
                    }
                    record(decision.id(), Verdict.CONFIRMED, words, invocation);
                }
                case "s", "skip", "" -> {}
                case "q", "quit" -> {
                    return false;
                }
                default -> {
                    continue;
                }
            }
            return true;
        }
    }

    private Decision record(String entry, Verdict verdict, @Nullable String words, Invocation invocation)
            throws IOException {
        return invocation
                .loci()
                .decisions()
                .review(
                        invocation.caller(),
                        entry,
                        new Review(verdict, invocation.environment().clock().instant(), words, status, reach));
    }
}
