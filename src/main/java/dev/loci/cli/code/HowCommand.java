package dev.loci.cli.code;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.fixes.Fixes;
import dev.loci.fixes.Recipe;
import dev.loci.home.Environment;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show the commands that have worked in this project, and how often.")
public final class HowCommand extends LociCommand {
    @Parameters(paramLabel = "WORD", description = "test, lint, format, build, or any words that the command holds.")
    List<String> words = List.of();

    @Option(names = "--limit", paramLabel = "N", description = "How many commands; 10 by default, 0 for all.")
    int limit = 10;

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Override
    public int run(Invocation invocation) throws IOException {
        Fixes.Recipes found = invocation
                .loci()
                .fixes()
                .recipes(invocation.caller(), scope.scope(), words, requireCount("--limit", limit));
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(found);
        } else if (found.total() == 0) {
            terminal.tell("No such command is known to have passed.");
        } else {
            terminal.printTable(found.commands().stream()
                    .map(recipe -> row(recipe, invocation.environment()))
                    .toList());
        }
        return found.total() == 0 ? NOTHING_FOUND : DONE;
    }

    private List<String> row(Recipe recipe, Environment environment) {
        return List.of(
                "passed %d of %d".formatted(recipe.passed(), recipe.passed() + recipe.failed()),
                Wording.count(recipe.sessions(), "session"),
                Wording.day(recipe.lastPassed().time(), environment),
                scope.allProjects ? recipe.project() : "",
                recipe.command());
    }
}
