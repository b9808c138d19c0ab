package dev.loci.cli;

import dev.loci.memory.git.Commit;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Take back a change to the memories, by a new commit.")
final class UndoCommand extends LociCommand {
    @Parameters(arity = "0..1", paramLabel = "COMMIT", description = "From `loci history`; by default the newest.")
    String commit = "";

    @Override
    int run(Invocation invocation) throws IOException {
        Commit undone = invocation.loci().remembering().undo(invocation.caller(), commit);
        if (json) {
            invocation.terminal().printJson(Map.of("undone", undone));
        } else {
            invocation.terminal().print(Terminal.plain("Undid " + undone.briefId() + "  " + undone.subject()));
        }
        return DONE;
    }
}
