package dev.loci.cli.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Decisions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List what was accepted, rejected or laid down, the latest first.",
        subcommands = ReviewCommand.class)
public final class DecisionsCommand extends LociCommand {
    private static final int SCREENFUL = 20;
    private static final Set<Decision.Status> DECIDED =
            Set.of(Decision.Status.ACCEPTED, Decision.Status.REJECTED, Decision.Status.STATED);

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Option(
            names = "--status",
            split = ",",
            paramLabel = "S",
            description =
                    "Only these: accepted, rejected, stated, proposed. Proposals are listed only when asked for, and with --json.")
    List<Decision.Status> statuses = new ArrayList<>();

    @Option(names = "--reach", paramLabel = "once|branch|standing", description = "Only those that hold this far.")
    Decision.@Nullable Reach reach;

    @Option(names = "--session", paramLabel = "ID", description = "Only this conversation's.")
    @Nullable
    String session;

    @Option(
            names = "--file",
            paramLabel = "PATH",
            description = "Only those that name this file or led to edits of it.")
    @Nullable
    String file;

    @Option(names = "--suggested", description = "Only those worth keeping as memories, the most promising first.")
    boolean suggested;

    @Option(names = "--dismissed", description = "Include those that you dismissed.")
    boolean dismissed;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "How many; 0 for all. By default 20, and all with --json.")
    @Nullable
    Integer limit;

    @Parameters(paramLabel = "WORD", description = "Only those that hold all of these words.")
    List<String> words = List.of();

    @Override
    public int run(Invocation invocation) throws IOException {
        var filter = new Decisions.Filter(
                statuses.isEmpty() && !json && !suggested ? DECIDED : Set.copyOf(statuses),
                reach,
                session,
                file == null || !file.startsWith(".")
                        ? file
                        : invocation.environment().resolve(file).toString(),
                words,
                suggested,
                dismissed);
        Decisions.Listing found = invocation
                .loci()
                .decisions()
                .list(
                        invocation.caller(),
                        scope.scope(),
                        filter,
                        requireCount("--limit", requireNonNullElse(limit, json ? 0 : SCREENFUL)));
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(found);
        } else {
            for (Decision decision : found.decisions()) {
                terminal.print(DecisionText.of(decision, scope.allProjects, invocation));
            }
            if (found.total() == 0) {
                terminal.tell("No decisions found.");
            } else if (found.total() > found.decisions().size()) {
                terminal.tell("The first %d of %d. --limit 0 lists all."
                        .formatted(found.decisions().size(), found.total()));
            }
        }
        return found.total() == 0 ? NOTHING_FOUND : DONE;
    }
}
