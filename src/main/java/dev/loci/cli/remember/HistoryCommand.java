package dev.loci.cli.remember;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.git.Commit;
import dev.loci.home.Environment;
import dev.loci.memory.store.History;
import dev.loci.palace.Memories;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show how a memory changed, or list all changes.")
public final class HistoryCommand extends LociCommand {
    @Parameters(arity = "0..1", paramLabel = "ID", description = "A memory, which may have been deleted.")
    @Nullable
    String id;

    @Option(names = "--limit", paramLabel = "N", description = "How many; 20 by default, 0 for all.")
    int limit = 20;

    @Override
    public int run(Invocation invocation) throws IOException {
        long most = requireCount("--limit", limit) == 0 ? Long.MAX_VALUE : limit;
        Memories memories = invocation.loci().memories();
        return id == null
                ? printLog(
                        memories.log(invocation.caller()).stream().limit(most).toList(), invocation)
                : printRevisions(
                        memories.history(invocation.caller(), id).stream()
                                .limit(most)
                                .toList(),
                        invocation);
    }

    static List<String> row(Commit commit, Environment environment) {
        return List.of(commit.briefId(), Wording.minute(commit.time(), environment), commit.author(), commit.subject());
    }

    private int printLog(List<Commit> commits, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(Map.of("commits", commits));
        } else if (commits.isEmpty()) {
            terminal.tell("No change has been recorded yet.");
        } else {
            terminal.printTable(commits.stream()
                    .map(commit -> row(commit, invocation.environment()))
                    .toList());
        }
        return commits.isEmpty() ? NOTHING_FOUND : DONE;
    }

    private int printRevisions(List<History.Revision> revisions, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(Map.of("revisions", revisions));
            return DONE;
        }
        for (History.Revision revision : revisions) {
            terminal.print(terminal.styled(
                    Terminal.Style.BOLD,
                    revision.commit() == null
                            ? "Not committed"
                            : String.join("  ", row(revision.commit(), invocation.environment()))));
            terminal.print(terminal.styled(Terminal.Style.FAINT, revision.action() + " " + revision.path()));
            for (String line : revision.diff().lines().toList()) {
                terminal.print("  "
                        + terminal.styled(
                                line.startsWith("+")
                                        ? Terminal.Style.GOOD
                                        : line.startsWith("-") ? Terminal.Style.BAD : Terminal.Style.FAINT,
                                line));
            }
            terminal.print("");
        }
        return DONE;
    }
}
