package dev.loci.cli.serve;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.mcp.ToolServer;
import dev.loci.worker.Program;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Serve an agent over the Model Context Protocol.",
            "Clients start this themselves; `loci setup` tells them how."
        })
public final class McpCommand extends LociCommand {
    @Override
    public int run(Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        ToolServer.serve(terminal.in(), terminal.out(), invocation.environment(), Program.running());
        return DONE;
    }
}
