package dev.loci.cli;

import dev.loci.recall.Answer;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Find the passages that answer a question.")
final class AskCommand extends LociCommand {
    enum Unit {
        PASSAGE,
        SESSION
    }

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Option(
            names = "--by",
            paramLabel = "passage|session",
            description = "With session, give the best passage of each session.")
    Unit by = Unit.PASSAGE;

    @Option(names = "--limit", paramLabel = "N", description = "How many sources; 3 by default, 0 for all.")
    int limit = 3;

    @Parameters(arity = "1..*", paramLabel = "QUESTION")
    List<String> words = List.of();

    @Override
    int run(Invocation invocation) throws IOException {
        Answer answer = invocation
                .loci()
                .search()
                .ask(
                        invocation.caller(),
                        scope.scope(),
                        String.join(" ", words),
                        by == Unit.SESSION,
                        requireCount("--limit", limit));
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(answer);
        } else if (answer.hits().isEmpty()) {
            terminal.print("Insufficient evidence.");
        } else {
            for (Answer.Hit hit : answer.hits()) {
                terminal.print(terminal.styled(
                        Terminal.Style.BOLD,
                        String.join(
                                " · ",
                                Wording.day(hit.time(), invocation.environment()),
                                hit.client().title(),
                                hit.project(),
                                Wording.speaker(hit.role(), hit.subagent(), hit.client()))));
                terminal.print(Terminal.plain(hit.quote()).indent(2)
                        + terminal.styled(Terminal.Style.FAINT, "  " + hit.open()) + "\n");
            }
        }
        invocation.wakeWorker();
        return answer.hits().isEmpty() ? NOTHING_FOUND : DONE;
    }
}
