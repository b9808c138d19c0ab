package dev.loci.cli;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import java.io.IOException;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Print the script that completes commands in a shell.",
            "Save it where the shell looks, such as ~/.local/share/bash-completion/completions/loci."
        })
final class CompletionCommand extends LociCommand {
    enum Shell {
        BASH,
        ZSH,
        FISH
    }

    @Parameters(index = "0", paramLabel = "SHELL", description = "bash, zsh or fish.")
    Shell shell = Shell.BASH;

    @Override
    public boolean needsKnownFormat() {
        return false;
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        CommandSpec loci = Manuals.everyCommand();
        String script = switch (shell) {
            case BASH -> Completions.bash(loci);
            case ZSH -> Completions.zsh(loci);
            case FISH -> Completions.fish(loci);
        };
        if (json) {
            invocation.terminal().printJson(Map.of("script", script));
        } else {
            invocation.terminal().print(script.stripTrailing());
        }
        return DONE;
    }
}
