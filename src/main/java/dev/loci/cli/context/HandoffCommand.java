package dev.loci.cli.context;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.handoff.Handoff;
import dev.loci.time.Ages;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show where the work was left, in this work tree and on this branch.")
public final class HandoffCommand extends LociCommand {
    private static final int LONGEST_STATE = 1_500;

    record Result(@Nullable Handoff handoff) {}

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Option(names = "--branch", paramLabel = "B", description = "That branch's, in whichever work tree.")
    @Nullable
    String branch;

    @Override
    public int run(Invocation invocation) throws IOException {
        Handoff handoff = invocation
                .loci()
                .briefing()
                .handoff(invocation.caller(), scope.scope(), branch)
                .orElse(null);
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(new Result(handoff));
        } else if (handoff == null) {
            terminal.tell("No conversation has left work here. --branch B looks at another branch.");
        } else {
            Clock clock = invocation.environment().clock();
            List<String> lines =
                    handoff.lines(clock.getZone(), Ages.since(handoff.time(), clock.instant()), LONGEST_STATE);
            terminal.print(terminal.styled(Terminal.Style.BOLD, lines.getFirst()));
            terminal.print(Terminal.plain(String.join("\n", lines.subList(1, lines.size()))));
        }
        return handoff == null ? NOTHING_FOUND : DONE;
    }
}
