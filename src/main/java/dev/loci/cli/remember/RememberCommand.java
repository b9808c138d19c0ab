package dev.loci.cli.remember;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.curate.Concern;
import dev.loci.remember.Remembering;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Keep a decision, a lesson or a rule.",
            "Its kind, room and tags are inferred unless you give them."
        },
        sortOptions = false,
        abbreviateSynopsis = true)
public final class RememberCommand extends LociCommand {
    @Mixin
    MemoryOptions options = new MemoryOptions();

    @Option(
            names = "--op-id",
            paramLabel = "X",
            description = "Repeating the request with this id stores nothing more.")
    @Nullable
    String operationId;

    @Option(names = "--dry-run", description = "Show what would be stored, and any concerns.")
    boolean dryRun;

    @Option(
            names = {"-y", "--yes"},
            description = "Store it whatever the concerns.")
    boolean yes;

    @Parameters(arity = "1..*", paramLabel = "TEXT", description = "What and why; - reads it from standard input.")
    List<String> words = List.of();

    @Override
    public int run(Invocation invocation) throws IOException {
        var request = new Remembering.Request(
                options.scope(),
                options.breadth(),
                MemoryOptions.text(words, invocation),
                options.changes(invocation),
                options.quote,
                operationId);
        Terminal terminal = invocation.terminal();
        Remembering remembering = invocation.loci().remembering();
        boolean byAgent = invocation.caller().agent().isPresent();
        boolean mayAsk = !byAgent && terminal.isInteractive() && !yes && !json && !words.equals(List.of("-"));
        Remembering.Remembered result = remembering.remember(invocation.caller(), request, concerns -> {
            concerns.forEach(concern -> terminal.warn(concern.message()));
            return !dryRun
                    && (concerns.isEmpty()
                            || !(mayAsk || (byAgent && !yes && concerns.stream().anyMatch(Concern::isDuplicate))));
        });
        // The question is asked between two attempts, so that no other writer waits for the answer.
        if (result.outcome() == Remembering.Outcome.NOT_STORED
                && !dryRun
                && mayAsk
                && terminal.confirm("Store it anyway?")) {
            result = remembering.remember(invocation.caller(), request, _ -> true);
        }
        if (json) {
            terminal.printJson(result);
        } else {
            terminal.print(
                    switch (result.outcome()) {
                        case STORED -> "Remembered " + MemoryWording.line(result.memory());
                        case ALREADY_STORED -> "Already known as " + MemoryWording.line(result.memory());
                        case NOT_STORED ->
                            "Not stored: " + Terminal.plain(result.memory().title())
                                    + (byAgent && !dryRun
                                            ? "\n  Add --supersedes ID to update that memory, or --yes to keep both."
                                            : "");
                    });
            terminal.print("  " + terminal.styled(Terminal.Style.FAINT, MemoryWording.facts(result.memory())));
        }
        return DONE;
    }
}
