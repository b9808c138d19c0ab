package dev.loci.cli.recall;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.answer.Author;
import dev.loci.answer.Written;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.Terminal;
import dev.loci.recall.Answer;
import dev.loci.recall.MemoryHit;
import dev.loci.recall.Recall;
import java.io.IOException;
import picocli.CommandLine.Option;

/** The {@code --answer} of {@code ask}. */
final class WrittenAnswer {
    record Result(@JsonUnwrapped Recall.Result answer, Written written) {}

    @Option(names = "--answer", description = "Have the model named in the settings write an answer from the sources.")
    boolean wanted;

    @Option(
            names = {"-y", "--yes"},
            description = "With --answer: allow sending text to that model's computer, from now on.")
    boolean yes;

    /** Prints what comes before the passages, unless the output is JSON. */
    Result write(String question, Recall.Result answer, boolean json, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        Written written = invocation
                .loci()
                .author()
                .write(
                        question,
                        answer.hits().stream().map(WrittenAnswer::passage).toList(),
                        invocation.environment(),
                        destination -> yes
                                || (terminal.isInteractive()
                                        && terminal.confirm(
                                                "%s. Send it your questions and the passages found, redacted, now and from now on?"
                                                        .formatted(destination.warning()))));
        written.dropped()
                .forEach(dropped ->
                        terminal.warn("Dropped the citation %s: %s.".formatted(dropped.citation(), dropped.reason())));
        if (written.text() == null) {
            terminal.warn("No answer was written. " + written.problem());
        } else if (!json) {
            terminal.print(Terminal.plain(written.text()) + "\n");
            for (int number : written.cited()) {
                terminal.print(terminal.styled(
                        Terminal.Style.FAINT,
                        "[%d] %s".formatted(number, open(answer.hits().get(number - 1)))));
            }
            terminal.print(
                    written.cited().isEmpty()
                            ? terminal.styled(
                                            Terminal.Style.BAD,
                                            "A model wrote this, and no citation backs it. Go by the passages:")
                                    + "\n"
                            : terminal.styled(Terminal.Style.FAINT, "A model wrote this from the passages below.")
                                    + "\n");
        }
        return new Result(answer, written);
    }

    private static Author.Passage passage(Recall.Source source) {
        return switch (source) {
            case Recall.Said(Answer.Hit hit) ->
                new Author.Passage(
                        "%s, %s%s. %s"
                                .formatted(
                                        hit.role(),
                                        hit.time(),
                                        hit.undone() ? ", undone" : "",
                                        hit.standing().inWords())
                                .strip(),
                        hit.quote());
            case Recall.Kept(MemoryHit hit) ->
                new Author.Passage(
                        "saved note by the %s, %s%s"
                                .formatted(hit.role(), hit.time(), hit.memory().unreviewed() ? ", unreviewed" : ""),
                        hit.quote());
        };
    }

    private static String open(Recall.Source source) {
        return switch (source) {
            case Recall.Said said -> said.hit().open();
            case Recall.Kept kept -> kept.hit().open();
        };
    }
}
