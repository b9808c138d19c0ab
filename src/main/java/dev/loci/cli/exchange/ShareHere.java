package dev.loci.cli.exchange;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.TeamQuestion;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.home.Caller;
import dev.loci.team.Team;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code --here} of {@code share}. */
record ShareHere(Invocation invocation, boolean json, boolean yes) {
    record Result(
            String folder, boolean trusted, int taken, List<Team.TeamFile> files, boolean written, long keptLocal) {}

    int remove() throws IOException {
        int removed = invocation.loci().team().answer(invocation.caller(), false);
        if (json) {
            invocation.terminal().printJson(Map.of("trusted", false, "removed", removed));
        } else {
            invocation
                    .terminal()
                    .print("The repository's memories no longer reach your agents. Its files were left as they are.");
        }
        invocation.wakeWorker();
        return LociCommand.DONE;
    }

    int share(boolean pullOnly, boolean dryRun) throws IOException {
        Team team = invocation.loci().team();
        Caller caller = invocation.caller();
        Terminal terminal = invocation.terminal();
        Optional<Team.Unasked> untrusted = team.untrusted(caller, true);
        boolean trusted = untrusted.isEmpty();
        int taken = 0;
        if (untrusted.isPresent() && !dryRun) {
            trusted = yes || terminal.confirm(TeamQuestion.about(untrusted.get()));
            taken = team.answer(caller, trusted);
        }
        Team.Draft draft = team.draft(caller);
        List<Team.TeamFile> files = pullOnly || !(trusted || dryRun) ? List.of() : draft.files();
        files.forEach(file -> terminal.tell(Terminal.plain("  %-8s %s".formatted(file.action(), file.title()))));
        if (draft.keptLocal() > 0 && !pullOnly) {
            terminal.tell("Staying on this computer: " + MemoryWording.count(draft.keptLocal())
                    + ", personal or unreviewed.");
        }
        boolean written = !files.isEmpty()
                && !dryRun
                && (yes || terminal.confirm(Terminal.plain("Write this to " + draft.folder() + "?")));
        if (written) {
            team.write(caller, draft);
        }
        if (json) {
            terminal.printJson(new Result(draft.folder(), trusted, taken, files, written, draft.keptLocal()));
        } else {
            terminal.print(Terminal.plain((taken == 0 ? "" : "Took in " + MemoryWording.count(taken) + ". ")
                    + (written
                            ? "Changed %s in %s. Read them, and commit them."
                                    .formatted(Wording.count(files.size(), "file"), draft.folder())
                            : "Nothing was written.")));
        }
        invocation.wakeWorker();
        return LociCommand.DONE;
    }
}
