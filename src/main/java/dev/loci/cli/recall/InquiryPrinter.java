package dev.loci.cli.recall;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.RecapPrinter;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.memory.MemoryInfo;
import dev.loci.recall.MemoryHit;
import dev.loci.recall.Recall;
import dev.loci.recap.Recap;
import dev.loci.text.Texts;
import java.io.IOException;

/** An answer with memories among its hits, as people read it. */
final class InquiryPrinter {
    private InquiryPrinter() {}

    static void print(Recall.Result result, boolean explain, Invocation invocation) throws IOException {
        Recap recap = result.recap();
        if (recap != null) {
            RecapPrinter.print(recap, invocation.terminal());
            return;
        }
        var passages = new AnswerPrinter(invocation.terminal(), invocation.environment());
        if (!result.hasMemories()) {
            passages.print(result, explain);
            return;
        }
        for (Recall.Source source : result.hits()) {
            switch (source) {
                case Recall.Said said -> passages.print(said.hit());
                case Recall.Kept kept -> print(kept.hit(), explain, invocation);
            }
        }
    }

    private static void print(MemoryHit hit, boolean explain, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        MemoryInfo memory = hit.memory();
        String heading = String.join(
                " · ",
                Wording.day(hit.time(), invocation.environment()),
                "Memory",
                hit.project(),
                memory.kind().toString());
        terminal.print(terminal.styled(Terminal.Style.BOLD, heading + MemoryWording.notes(memory)));
        boolean opensWithTitle =
                Texts.oneLine(hit.quote(), 1000).startsWith(memory.title().replace("…", ""));
        terminal.print(Terminal.plain((opensWithTitle ? "" : memory.title() + "\n") + hit.quote())
                .indent(2)
                .stripTrailing());
        if (explain) {
            terminal.print(terminal.styled(
                    Terminal.Style.FAINT,
                    "  covers %d%% of the question, at strength %d%%"
                            .formatted(Math.round(100 * hit.coverage()), Math.round(100 * memory.strength()))));
        }
        terminal.print(terminal.styled(Terminal.Style.FAINT, "  " + hit.open()) + "\n");
    }
}
