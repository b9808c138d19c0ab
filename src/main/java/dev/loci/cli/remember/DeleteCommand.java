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

@Command(description = "Delete a memory. Git keeps it, so `undo` brings it back.")
public final class DeleteCommand extends LociCommand {
    @Parameters(paramLabel = "ID", description = "A memory's id, or the start of it.")
    String id = "";

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask about a personal or unreviewed one, which git does not have.")
    boolean yes;

    @Override
    public int run(Invocation invocation) throws IOException {
        Remembering remembering = invocation.loci().remembering();
        MemoryInfo memory = remembering.find(invocation.caller(), id);
        if (memory.local()
                && !yes
                && !invocation
                        .terminal()
                        .confirm("Git has no copy of " + MemoryWording.line(memory) + ". Delete it for good?")) {
            return MemoryWording.report("Kept", memory, json, invocation.terminal());
        }
        return MemoryWording.report(
                "Deleted", remembering.delete(invocation.caller(), memory.id()), json, invocation.terminal());
    }
}
