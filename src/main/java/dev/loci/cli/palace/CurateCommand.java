package dev.loci.cli.palace;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.curate.Curation;
import dev.loci.curate.Finding;
import dev.loci.curate.MemoryHealth;
import dev.loci.curate.Remedies;
import dev.loci.memory.MemoryInfo;
import dev.loci.model.LociException;
import dev.loci.text.FileProblem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Find duplicates, contradictions and stale memories.",
            "It only proposes, until you say yes. Each change is a commit that `undo` takes back."
        })
public final class CurateCommand extends LociCommand {
    record Result(@JsonUnwrapped Curation.Examination examination, List<Curation.Applied> applied) {}

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Option(
            names = {"-y", "--yes"},
            description = "Carry out every proposal that needs no choice.")
    boolean yes;

    @Option(
            names = "--apply",
            paramLabel = "ID",
            split = ",",
            description = "Carry out these proposals, or all of a type such as faded.")
    List<String> chosen = new ArrayList<>();

    @Option(names = "--keep", paramLabel = "first|second|both", description = "With --apply: which of a pair stays.")
    Remedies.Keep keep = Remedies.Keep.FIRST;

    @Option(names = "--dry-run", description = "Only list, and do not ask on a terminal.")
    boolean dryRun;

    @Option(names = "--limit", paramLabel = "N", description = "How many to print; 30 by default, 0 for all.")
    int limit = 30;

    @Override
    public int run(Invocation invocation) throws IOException {
        requireCount("--limit", limit);
        Curation curation = invocation.loci().curation();
        Terminal terminal = invocation.terminal();
        Curation.Examination found = curation.examine(invocation.caller(), scope.scope());
        refuseUnknownChoices(found.proposals());
        boolean asking = terminal.isInteractive() && !json && !yes && chosen.isEmpty();
        List<Curation.Applied> applied = List.of();
        if (!dryRun && !found.proposals().isEmpty() && (asking || yes || !chosen.isEmpty())) {
            applied = curation.apply(
                    invocation.caller(),
                    scope.scope(),
                    proposal -> asking ? ask(proposal, terminal) : decide(proposal));
            found = curation.examine(invocation.caller(), scope.scope());
        }
        if (json) {
            terminal.printJson(new Result(found, applied));
        } else {
            print(found, applied, asking && !dryRun, terminal);
        }
        return DONE;
    }

    public static String healthLine(MemoryHealth health) {
        return "Health %d of 100, with %s".formatted(health.score(), MemoryWording.count(health.memories()))
                + health.deductions().stream()
                        .map(cause -> "; %s: %d (-%d)".formatted(cause.what(), cause.count(), cause.points()))
                        .collect(Collectors.joining())
                + ".";
    }

    private void refuseUnknownChoices(List<Curation.Proposal> proposals) {
        for (String name : chosen) {
            boolean isType = Stream.of(Finding.Type.values())
                    .anyMatch(type -> type.toString().equals(name));
            long fitting = proposals.stream()
                    .filter(proposal -> proposal.id().startsWith(name))
                    .count();
            if (!isType && fitting != 1) {
                throw LociException.usage(
                        "'%s' names %d proposals, so nothing was changed. `loci curate` lists them as they are now."
                                .formatted(name, fitting));
            }
        }
    }

    private Optional<Remedies.Keep> decide(Curation.Proposal proposal) {
        if (chosen.stream()
                .anyMatch(name -> proposal.id().startsWith(name)
                        || proposal.type().toString().equals(name))) {
            return Optional.of(keep);
        }
        return yes && !proposal.needsChoice() ? Optional.of(Remedies.Keep.FIRST) : Optional.empty();
    }

    private static Optional<Remedies.Keep> ask(Curation.Proposal proposal, Terminal terminal) throws IOException {
        print(proposal, terminal);
        return terminal.confirm("Do that?") ? Optional.of(Remedies.Keep.FIRST) : Optional.empty();
    }

    private void print(
            Curation.Examination found, List<Curation.Applied> applied, boolean alreadyShown, Terminal terminal)
            throws IOException {
        for (Curation.Applied done : applied) {
            terminal.print("Carried out %s (%s)%s"
                    .formatted(
                            done.id(),
                            done.type(),
                            done.commit() == null
                                    ? ""
                                    : "; to take it back: loci undo "
                                            + done.commit().substring(0, 10)));
        }
        for (FileProblem problem : found.unreadable()) {
            terminal.print(
                    terminal.styled(Terminal.Style.BAD, "unreadable") + "  " + Terminal.plain(problem.toString()));
        }
        List<Curation.Proposal> open = found.proposals();
        for (Curation.Proposal proposal :
                open.subList(0, alreadyShown ? 0 : limit == 0 ? open.size() : Math.min(limit, open.size()))) {
            print(proposal, terminal);
        }
        terminal.print(healthLine(found.health()));
        if (!open.isEmpty()) {
            terminal.tell(
                    "%s open. --yes carries out those that need no choice; --apply ID [--keep second|both] any one."
                            .formatted(Wording.count(open.size(), "proposal")));
        }
    }

    private static void print(Curation.Proposal proposal, Terminal terminal) throws IOException {
        terminal.print(terminal.styled(Terminal.Style.BOLD, proposal.id() + "  " + proposal.type()) + ": "
                + Terminal.plain(proposal.explanation()));
        for (MemoryInfo memory : proposal.memories()) {
            terminal.print("    " + MemoryWording.line(memory));
        }
        terminal.print("  → " + proposal.proposal() + (proposal.needsChoice() ? " (your choice)" : "") + "\n");
    }
}
