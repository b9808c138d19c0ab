package dev.loci.cli.sessions;

import dev.loci.cli.common.ClientOption;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.PeriodOptions;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Terminal;
import dev.loci.sessions.Statistics;
import dev.loci.text.Texts;
import dev.loci.time.Period;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Count sessions, tokens and activity by project, client and week.")
public final class StatsCommand extends LociCommand {
    private static final int MOST_ROWS = 12;

    @Mixin
    ScopeOptions scope = new ScopeOptions();

    @Mixin
    ClientOption client = new ClientOption();

    @Mixin
    PeriodOptions when = new PeriodOptions();

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "How many rows in each table; 12 by default, 0 for all. The JSON has all.")
    int limit = MOST_ROWS;

    @Override
    public int run(Invocation invocation) throws IOException {
        int most = requireCount("--limit", limit) == 0 ? Integer.MAX_VALUE : limit;
        Period period = when.period(invocation.environment().clock());
        Statistics.Report report = invocation
                .loci()
                .library()
                .statistics()
                .count(invocation.caller(), scope.scope(), client.id(), period.earliest(), period.latest());
        Terminal terminal = invocation.terminal();
        if (json) {
            terminal.printJson(report);
        } else if (report.total().sessions() == 0) {
            terminal.tell("There is nothing to count.");
        } else {
            List<List<String>> rows = new ArrayList<>();
            addTable(rows, "Project", report.projects(), most);
            addTable(rows, "Client", report.clients(), most);
            addTable(rows, "Week of", report.weeks().reversed(), most);
            rows.add(cells("Total", report.total()));
            terminal.printTable(rows);
            if (Math.max(report.projects().size(), report.weeks().size()) > most) {
                terminal.tell("The total includes rows that are not shown. --limit 0 lists all.");
            }
        }
        return report.total().sessions() == 0 ? NOTHING_FOUND : DONE;
    }

    private static void addTable(List<List<String>> rows, String heading, List<Statistics.Row> counted, int most) {
        List<String> headings =
                line(heading, Stream.of("Sessions", "Prompts", "Tools", "Hours", "Input", "Cached", "Output"));
        rows.add(headings);
        counted.stream().limit(most).forEach(row -> rows.add(cells(row.name(), row)));
        rows.add(Collections.nCopies(headings.size(), ""));
    }

    private static List<String> cells(String name, Statistics.Row row) {
        return line(
                name,
                Stream.of(
                        brief(row.sessions()),
                        brief(row.prompts()),
                        brief(row.toolCalls()),
                        String.format(Locale.ROOT, "%.1f", row.activeMinutes() / 60.0),
                        brief(row.tokens().input()),
                        brief(row.tokens().cached()),
                        brief(row.tokens().output())));
    }

    private static List<String> line(String name, Stream<String> figures) {
        return Stream.concat(Stream.of(Texts.oneLine(name, 40)), figures.map("%8s"::formatted))
                .toList();
    }

    private static String brief(long number) {
        return number < 1_000_000
                ? String.format(Locale.ROOT, "%,d", number)
                : number < 1_000_000_000
                        ? String.format(Locale.ROOT, "%.1fM", number / 1e6)
                        : String.format(Locale.ROOT, "%.1fB", number / 1e9);
    }
}
