package dev.loci.cli.restore;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.restore.RestoredFile;
import dev.loci.restore.Restoring;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Put a deleted conversation back where its client looks for it.",
            "The originals are verified and not redacted. A file that is there already is never replaced."
        })
public final class RestoreCommand extends LociCommand {
    @Mixin
    RestoreOptions options = new RestoreOptions();

    @Override
    public int run(Invocation invocation) throws IOException {
        Restoring.Ready ready = invocation
                .loci()
                .restoring()
                .restore(invocation.caller(), options.session, options.movedTo(invocation.environment()));
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(ready);
            return DONE;
        }
        for (RestoredFile file : ready.files()) {
            String outcome = switch (file.outcome()) {
                case RESTORED -> "Restored";
                case PRESENT -> "Still there";
                case DIFFERENT -> "Differs, and was left alone";
            };
            terminal.print(Terminal.plain(outcome + ": " + file.path()));
        }
        terminal.print("\nTo go on with it in %s:".formatted(ready.client().title()));
        terminal.print(Terminal.plain("  " + new ClientProcess(ready, invocation.environment()).asTyped()));
        return DONE;
    }
}
