package dev.loci.cli.remember;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.palace.MemoryWording;
import dev.loci.memory.MemoryInfo;
import dev.loci.remember.Remembering;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Put a memory away. `memories --all` still lists it.")
public final class ArchiveCommand extends LociCommand {
    @Parameters(paramLabel = "ID", description = "A memory's id, or the start of it.")
    String id = "";

    @Option(names = "--undo", description = "Bring it back.")
    boolean undo;

    @Override
    public int run(Invocation invocation) throws IOException {
        Remembering remembering = invocation.loci().remembering();
        MemoryInfo memory =
                undo ? remembering.unarchive(invocation.caller(), id) : remembering.archive(invocation.caller(), id);
        return MemoryWording.report(undo ? "Brought back" : "Archived", memory, json, invocation.terminal());
    }
}
