package dev.loci.cli.setup;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.model.LociException;
import dev.loci.setup.Health;
import dev.loci.setup.Problem;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(description = {"Find what keeps capture from working, and say what to do.", "Exits 1 if there is a problem."})
public final class DoctorCommand extends LociCommand {
    @Override
    public boolean needsKnownFormat() {
        return false;
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        Health health = Health.of(invocation.loci(), invocation.caller());
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(health);
        } else {
            terminal.print(StatusCommand.overview(health, invocation.environment()) + "\n");
            print("Problem", Terminal.Style.BAD, health.problems(), terminal);
            print("Warning", Terminal.Style.HIGHLIGHT, health.warnings(), terminal);
            if (health.problems().isEmpty()) {
                terminal.print(terminal.styled(Terminal.Style.GOOD, "No problem found.")
                        + " `loci check` also verifies every stored byte.");
            }
        }
        return health.problems().isEmpty() ? DONE : LociException.Kind.DAMAGE.exitStatus();
    }

    private static void print(String label, Terminal.Style style, List<Problem> problems, Terminal terminal)
            throws IOException {
        for (Problem problem : problems) {
            terminal.print(terminal.styled(style, label + ": ")
                    + Terminal.plain(problem.problem() + "\n  " + problem.remedy() + "\n"));
        }
    }
}
