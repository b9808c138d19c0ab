package dev.loci.cli;

import dev.loci.app.Checkup;
import dev.loci.model.LociException;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(description = {"Verify every stored byte, and name any damage.", "It deletes and overwrites nothing."})
final class CheckCommand extends LociCommand {
    @Override
    int run(Invocation invocation) throws IOException {
        Checkup.Verified result = invocation.loci().checkup().verify();
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(result);
        } else {
            for (Checkup.Damage damage : result.damage()) {
                terminal.print(terminal.styled(Terminal.Style.BAD, "Damaged: ") + Terminal.plain(damage.problem()));
                if (damage.path() != null) {
                    terminal.print(Terminal.plain(
                            "  It belongs to " + damage.path() + ", session " + damage.sessionId() + "."));
                }
                terminal.print("  " + damage.remedy());
            }
            if (result.spareSegments() > 0) {
                terminal.print(
                        "No manifest lists %s. An interrupted import leaves such, and `loci import` takes them up again."
                                .formatted(Wording.count(result.spareSegments(), "stored segment")));
            }
            terminal.print("Verified %s in %s. %s"
                    .formatted(
                            Wording.size(result.bytes()),
                            Wording.count(result.files(), "file"),
                            result.ok()
                                    ? "No damage."
                                    : "Found " + Wording.count(result.damage().size(), "fault")
                                            + "; nothing was changed."));
        }
        return result.ok() ? DONE : LociException.Kind.DAMAGE.exitStatus();
    }
}
