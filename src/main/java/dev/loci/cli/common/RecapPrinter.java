package dev.loci.cli.common;

import dev.loci.recap.Recap;
import dev.loci.recap.RecapLines;
import java.io.IOException;
import java.time.format.TextStyle;
import java.util.Locale;

/** A recap as people read it. */
public final class RecapPrinter {
    private RecapPrinter() {}

    public static void print(Recap recap, Terminal terminal) throws IOException {
        for (int at = 0; at < recap.days().size(); at++) {
            print(terminal, recap.days().get(at), at == 0);
        }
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
