package dev.loci.cli.context;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.RecapPrinter;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.recap.Recap;
import dev.loci.time.Period;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Tell what was worked on, decided, landed and left open, by day and project.")
public final class RecapCommand extends LociCommand {
    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Option(
            names = "--since",
            paramLabel = "WHEN",
            description = "From then on: 2w, yesterday, 2026-03-01. By default a week.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "WHEN", description = "Up to then, that day included.")
    @Nullable
    String until;

    @Override
    public int run(Invocation invocation) throws IOException {
        Clock clock = invocation.environment().clock();
        Period given = Period.parse(since, until, clock);
        Instant end = Objects.requireNonNullElse(given.to(), clock.instant());
        Period period = since == null
                ? new Period(end.atZone(clock.getZone()).minusWeeks(1).toInstant(), given.to())
                : given;
        Recap recap = invocation.loci().recapping().of(invocation.caller(), scope.scope(), period);
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(recap);
        } else if (recap.days().isEmpty()) {
            terminal.tell("No work is known in that time. --since looks further back.");
        } else {
            RecapPrinter.print(recap, terminal);
        }
        return recap.days().isEmpty() ? NOTHING_FOUND : DONE;
    }
}
