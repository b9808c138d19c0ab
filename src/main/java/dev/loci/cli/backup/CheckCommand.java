package dev.loci.cli.backup;

import dev.loci.check.Checking;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.model.LociException;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = {"Verify every stored byte, and name any damage.", "Without --repair it changes nothing."})
public final class CheckCommand extends LociCommand {
    @Option(
            names = "--repair",
            description =
                    "Mend what the clients' files and the memories' files can supply, and rebuild a damaged index.")
    boolean repair;

    @Override
    public int run(Invocation invocation) throws IOException {
        Checking verification = invocation.loci().checking();
        Checking.Verified result =
                repair ? verification.repair(invocation.caller()) : verification.verify(invocation.caller());
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(result);
        } else {
            for (Checking.Damage damage : result.repaired()) {
                print(terminal, "Repaired: ", damage);
            }
            for (Checking.Damage damage : result.damage()) {
                print(terminal, terminal.styled(Terminal.Style.BAD, "Damaged: "), damage);
            }
            if (result.spareSegments() > 0) {
                terminal.print(
                        "No manifest lists %s. An interrupted import leaves such, and `loci import` takes them up again."
                                .formatted(Wording.count(result.spareSegments(), "stored segment")));
            }
            String faults = Wording.count(result.damage().size(), "fault");
            terminal.print("Verified %s in %s. %s"
                    .formatted(
                            Wording.size(result.bytes()),
                            Wording.count(result.files(), "file"),
                            result.ok()
                                    ? "No damage."
                                    : repair
                                            ? "Could not repair " + faults + "."
                                            : "Found " + faults + "; nothing was changed."));
        }
        return result.ok() ? DONE : LociException.Kind.DAMAGE.exitStatus();
    }

    private static void print(Terminal terminal, String label, Checking.Damage damage) throws IOException {
        terminal.print(label + Terminal.plain(damage.problem()));
        if (damage.path() != null) {
            terminal.print(
                    Terminal.plain("  It belongs to " + damage.path() + ", session " + damage.sessionId() + "."));
        }
        terminal.print("  " + Terminal.plain(damage.remedy()));
    }
}
