package dev.loci.cli.context;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.recap.Recap;
import dev.loci.recap.RecapLines;
import dev.loci.time.Period;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.format.TextStyle;
import java.util.Locale;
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
            for (int at = 0; at < recap.days().size(); at++) {
                print(terminal, recap.days().get(at), at == 0);
            }
        }
        return recap.days().isEmpty() ? NOTHING_FOUND : DONE;
    }

    private static void print(Terminal terminal, Recap.Day day, boolean first) throws IOException {
        String weekday = day.day().getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.ENGLISH);
        terminal.print((first ? "" : "\n")
                + terminal.styled(Terminal.Style.BOLD, "%s %s, %s".formatted(weekday, day.day(), day.project())));
        for (RecapLines.Line line : RecapLines.of(day)) {
            terminal.print("  %-9s  %s %s"
                    .formatted(
                            line.label(),
                            Terminal.plain(line.text()),
                            terminal.styled(Terminal.Style.FAINT, "(" + line.open() + ")")));
            if (line.resume() != null) {
                terminal.print("  Go on      " + Terminal.plain(line.resume()));
            }
        }
    }
}
