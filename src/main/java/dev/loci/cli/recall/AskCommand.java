package dev.loci.cli.recall;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.recall.Question;
import dev.loci.recall.Recall;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Find the memories and passages that answer a question.")
public final class AskCommand extends LociCommand {
    enum Unit {
        PASSAGE,
        SESSION
    }

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Mixin
    FilterOptions filters = new FilterOptions();

    @Option(
            names = "--by",
            paramLabel = "passage|session",
            description = "With session, give the best passage of each session.")
    Unit by = Unit.PASSAGE;

    @Option(names = "--limit", paramLabel = "N", description = "How many sources; 3 by default, 0 for all.")
    int limit = 3;

    @Option(
            names = "--regex",
            description = "Take the question as a regular expression (RE2), and list the newest matches.")
    boolean regex;

    @Option(names = "--explain", description = "Show why each source ranks where it does.")
    boolean explain;

    @Mixin
    WrittenAnswer writing = new WrittenAnswer();

    @Parameters(
            arity = "1..*",
            paramLabel = "QUESTION",
            description = "Plain words. Put -- before one that starts with a dash.")
    List<String> words = List.of();

    @Override
    public int run(Invocation invocation) throws IOException {
        var question = new Question(
                String.join(" ", words),
                filters.filter(invocation.environment().clock()),
                regex,
                by == Unit.SESSION,
                requireCount("--limit", limit),
                explain);
        Recall.Result answer = invocation.loci().recall().ask(invocation.caller(), scope.scope(), question);
        Object result = writing.wanted ? writing.write(question.text(), answer, json, invocation) : answer;
        if (json) {
            invocation.terminal().printJson(result);
        } else {
            InquiryPrinter.print(answer, explain && !regex, invocation);
        }
        invocation.wakeWorker();
        return answer.hits().isEmpty() ? NOTHING_FOUND : DONE;
    }
}
