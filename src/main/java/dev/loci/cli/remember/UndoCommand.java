package dev.loci.cli.remember;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.git.Commit;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Take back a change to the memories, by a new commit.")
public final class UndoCommand extends LociCommand {
    @Parameters(arity = "0..1", paramLabel = "COMMIT", description = "From `loci history`; by default the newest.")
    String commit = "";

    @Override
    public int run(Invocation invocation) throws IOException {
        Commit undone = invocation.loci().remembering().undo(invocation.caller(), commit);
        if (json) {
            invocation.terminal().printJson(Map.of("undone", undone));
        } else {
            invocation.terminal().print(Terminal.plain("Undid " + undone.briefId() + "  " + undone.subject()));
        }
        return DONE;
    }
}
