package dev.loci.cli.serve;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.mcp.ToolServer;
import dev.loci.mcp.Tools;
import dev.loci.worker.Program;
import dev.loci.worker.WorkerReply;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Serve an agent over the Model Context Protocol.",
            "Clients start this themselves; `loci setup` tells them how."
        },
        subcommands = McpCommand.Call.class)
public final class McpCommand extends LociCommand {
    @Override
    public int run(Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        ToolServer.serve(terminal.in(), terminal.out(), invocation.environment(), Program.running());
        return DONE;
    }

    @Command(name = "call", hidden = true, description = "Carry out one tool call. The server has the worker run this.")
    static final class Call extends LociCommand {
        @Parameters(index = "0", paramLabel = "TOOL")
        String tool = "";

        @Parameters(index = "1", paramLabel = "JSON")
        String arguments = "";

        @Override
        public boolean needsKnownFormat() {
            return false;
        }

        @Override
        public int run(Invocation invocation) throws IOException {
            WorkerReply reply = Tools.call(invocation.loci(), invocation.environment(), tool, arguments);
            invocation.terminal().print(reply.out());
            return reply.status();
        }
    }
}
