package dev.loci.cli.palace;

import static java.util.Objects.requireNonNullElse;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.memory.Filters;
import dev.loci.memory.MemoryInfo;
import dev.loci.palace.Memories;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List the memories that hold, the newest first.", sortOptions = false, abbreviateSynopsis = true)
public final class MemoriesCommand extends LociCommand {
    private static final int SCREENFUL = 30;
    private static final int JSON_PAGE = 200;

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Mixin
    MemoryFilterOptions filters = new MemoryFilterOptions();

    @Option(names = "--all", description = "Also superseded, expired, upcoming and archived ones.")
    boolean history;

    @Option(names = "--paths", description = "Print only their files.")
    boolean paths;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "How many; 0 for all. By default 30, 200 with --json, all with --paths.")
    @Nullable
    Integer limit;

    @Parameters(paramLabel = "WORD", description = "Only those with all these words.")
    List<String> words = new ArrayList<>();

    @Override
    public int run(Invocation invocation) throws IOException {
        Clock clock = invocation.environment().clock();
        Memories.Listing found = invocation
                .loci()
                .memories()
                .list(
                        invocation.caller(),
                        scope.scope(),
                        filters.when(clock),
                        words.isEmpty()
                                ? filters.filter(clock)
                                : filters.filter(clock).and(Filters.words(String.join(" ", words))),
                        history,
                        requireCount("--limit", requireNonNullElse(limit, json ? JSON_PAGE : paths ? 0 : SCREENFUL)));
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(found);
        } else if (found.total() == 0) {
            terminal.tell("No memories fit. `loci remember TEXT` keeps one.");
        } else {
            boolean mixed = found.memories().stream()
                                    .map(MemoryInfo::project)
                                    .distinct()
                                    .count()
                            > 1
                    || scope.allProjects;
            terminal.printTable(found.memories().stream()
                    .map(memory -> paths
                            ? List.of(memory.path())
                            : List.of(
                                    memory.briefId(),
                                    Wording.day(memory.created(), invocation.environment()),
                                    mixed ? memory.project() : "",
                                    memory.kind().toString(),
                                    memory.room(),
                                    memory.title() + MemoryWording.notes(memory)))
                    .toList());
        }
        if (found.total() > found.memories().size()) {
            terminal.tell("The newest %d of %d. --limit 0 lists all."
                    .formatted(found.memories().size(), found.total()));
        }
        return found.total() == 0 ? NOTHING_FOUND : DONE;
    }
}
