package dev.loci.cli.recall;

import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Terminal.Style;
import dev.loci.cli.common.Wording;
import dev.loci.home.Environment;
import dev.loci.ledger.Standing;
import dev.loci.recall.Answer;
import dev.loci.recall.Answer.Explanation;
import dev.loci.recall.Answer.Hit;
import dev.loci.recall.Recall;
import dev.loci.text.Span;
import dev.loci.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An answer as people read it. */
final class AnswerPrinter {

    private final Terminal terminal;
    private final Environment environment;

    AnswerPrinter(Terminal terminal, Environment environment) {
        this.terminal = terminal;
        this.environment = environment;
    }

    /** {@code explain} also shows how sure the verdict is, and passages that fell far short. */
    void print(Recall.Result result, boolean explain) throws IOException {
        Answer answer = result.conversations();
        if (!answer.respelled().isEmpty()) {
            terminal.print(terminal.styled(
                            Style.FAINT,
                            "Used the closest spelling for " + Texts.oneLine(String.join(", ", answer.respelled()), 200)
                                    + ".")
                    + "\n");
        }
        List<Hit> shown = answer.hits();
        if (shown.isEmpty()) {
            terminal.print(Terminal.plain(result.nothingInWords()));
            shown = explain ? answer.nearest() : answer.nearMisses();
            if (!answer.nearest().isEmpty()) {
                terminal.print(
                        shown.isEmpty()
                                ? "Add --explain to see what comes closest."
                                : "These come closest, and are no answer:\n");
            }
        }
        for (Hit hit : shown) {
            print(hit);
        }
        if (explain) {
            terminal.print("The best exchange covers %d%% of the question, for a confidence of %d%%."
                    .formatted(Math.round(100 * answer.coverage()), Math.round(100 * answer.confidence())));
        }
    }

    void print(Hit hit) throws IOException {
        var heading = new ArrayList<>(List.of(
                Wording.day(hit.time(), environment),
                hit.client().title(),
                hit.project(),
                hit.kind().equals("tool") ? "Tool call" : Wording.speaker(hit.role(), hit.subagent(), "Agent")));
        if (hit.undone()) {
            heading.add("undone");
        }
        if (hit.code() != null) {
            heading.add(hit.code().inWords());
        }
        terminal.print(terminal.styled(Style.BOLD, String.join(" · ", heading)));
        if (hit.asked() != null) {
            terminal.print(terminal.styled(Style.FAINT, "  You: " + hit.asked()));
        }
        terminal.print(highlighted(hit).indent(2).stripTrailing());
        if (!hit.standing().equals(Standing.NONE)) {
            terminal.print(terminal.styled(Style.BOLD, "  " + hit.standing().inWords()));
        }
        if (hit.explanation() != null) {
            print(hit.explanation());
        }
        terminal.print(terminal.styled(Style.FAINT, "  " + hit.open()) + "\n");
    }

    private String highlighted(Hit hit) {
        var text = new StringBuilder();
        int at = 0;
        for (Span match : hit.highlights().marked()) {
            int start = Math.max(at, match.start());
            text.append(Terminal.plain(hit.quote().substring(at, start)));
            at = Math.max(start, match.end());
            text.append(terminal.styled(Style.HIGHLIGHT, hit.quote().substring(start, at)));
        }
        return text.append(Terminal.plain(hit.quote().substring(at))).toString();
    }

    private void print(Explanation explanation) throws IOException {
        row(
                explanation.score(),
                "score",
                explanation.embedded() ? "" : "not embedded, so meaning is estimated from keywords");
        for (var signal : explanation.signals().entrySet()) {
            row(signal.getValue(), signal.getKey().toString(), signal.getKey().meaning());
        }
    }

    private void row(double points, String name, String meaning) throws IOException {
        terminal.print(terminal.styled(
                Style.FAINT,
                String.format(Locale.ROOT, "  %6.2f %-10s %s", points, name, meaning)
                        .stripTrailing()));
    }
}
