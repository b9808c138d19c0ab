package dev.loci.cli;

import dev.loci.mcp.Server;
import dev.loci.mcp.Tools;
import dev.loci.worker.Program;
import dev.loci.worker.Reply;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Serve an agent over the Model Context Protocol.",
            "Clients start this themselves; `loci setup` tells them how."
        },
        subcommands = McpCommand.Call.class)
final class McpCommand extends LociCommand {
    @Override
    int run(Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        Server.serve(terminal.in(), terminal.out(), invocation.environment(), Program.running());
        return DONE;
    }

    @Command(name = "call", hidden = true, description = "Carry out one tool call. The server has the worker run this.")
    static final class Call extends LociCommand {
        @Parameters(index = "0", paramLabel = "TOOL")
        String tool = "";

        @Parameters(index = "1", paramLabel = "JSON")
        String arguments = "";

        @Override
        boolean needsKnownFormat() {
            return false;
        }

        @Override
        int run(Invocation invocation) throws IOException {
            Reply reply = Tools.call(invocation.loci(), invocation.environment(), tool, arguments);
            invocation.terminal().print(reply.out());
            return reply.status();
        }
    }
}
