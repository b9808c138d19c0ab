package dev.loci.cli.setup;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.cli.common.Confirmation;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.model.LociException;
import dev.loci.setup.Connections;
import dev.loci.setup.Uninstall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Remove Loci from your tools and delete the program, and keep your data.")
public final class UninstallCommand extends LociCommand {
    record Result(
            boolean applied, String data, @JsonUnwrapped Uninstall.Outcome outcome) {}

    @Mixin
    Confirmation confirmation = new Confirmation();

    @Override
    public boolean needsKnownFormat() {
        return false;
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        Path data = invocation.loci().home().root();
        boolean applied = confirmation.ask(
                "Stop capturing, and remove Loci's hooks, MCP server, skills, rules and program? Your data stays in "
                        + data + ".",
                terminal);
        Uninstall.Outcome outcome = applied
                ? new Uninstall(new Connections(invocation.environment(), invocation.loci())).run()
                : new Uninstall.Outcome(List.of(), List.of(), false, List.of(), List.of());

        outcome.problems().forEach(problem -> terminal.warn(problem.toString()));
        if (json) {
            terminal.printJson(new Result(applied, data.toString(), outcome));
        } else {
            List<String> lines = new ArrayList<>();
            outcome.settings().forEach(file -> lines.add("Removed Loci's hooks from " + file));
            outcome.additions()
                    .forEach(file ->
                            lines.add((Files.exists(Path.of(file)) ? "Removed Loci's part of " : "Removed ") + file));
            lines.addAll(outcome.notes());
            lines.add(applied ? "Nothing is captured any more. Your data is still in " + data : "Nothing was changed.");
            terminal.print(Terminal.plain(String.join("\n", lines)));
        }
        return outcome.problems().isEmpty() ? DONE : LociException.Kind.FAILURE.exitStatus();
    }
}
