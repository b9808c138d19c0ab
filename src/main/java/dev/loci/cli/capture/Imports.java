package dev.loci.cli.capture;

import dev.loci.capture.Report;
import dev.loci.capture.Survey;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.home.Environment;
import java.util.ArrayList;
import java.util.List;

/** The words for an import, before and after, which several commands share. */
public final class Imports {
    private static final int MOST_SKIPPED = 10;

    private Imports() {}

    /** Source, count, size and dates. */
    public static List<String> preview(Survey survey, Invocation invocation) {
        Environment environment = invocation.environment();
        List<String> lines = new ArrayList<>(Wording.table(survey.lines().stream()
                .map(line -> List.of(
                        line.client().title(),
                        Wording.count(line.sessions(), "session") + " in " + Wording.count(line.files(), "file"),
                        Wording.size(line.bytes()),
                        Wording.day(line.from(), environment) + " to " + Wording.day(line.until(), environment),
                        line.source()))
                .toList()));
        int withheld = survey.report().totals().withheld();
        if (withheld > 0) {
            lines.add("Left out, as paused or declined: all or part of %s. `loci import --withheld` takes that too."
                    .formatted(Wording.count(withheld, "conversation")));
        }
        return lines;
    }

    public static void warn(Report.Totals totals, Terminal terminal) {
        nameSkipped(totals.skipped(), terminal);
        totals.problems().forEach(terminal::warn);
    }

    static void nameSkipped(List<String> files, Terminal terminal) {
        files.stream()
                .limit(MOST_SKIPPED)
                .forEach(file -> terminal.warn(file + " is skipped: it is in no format that Loci reads."));
        if (files.size() > MOST_SKIPPED) {
            terminal.warn("Also skipped: %s, of which --json names more."
                    .formatted(Wording.count(files.size() - MOST_SKIPPED, "other file")));
        }
    }

    public static String outcome(Report.Totals totals) {
        return totals.leftOut() == 0
                ? kept(totals)
                : "%s Left out %s, as forgotten or excluded."
                        .formatted(kept(totals), Wording.count(totals.leftOut(), "file"));
    }

    private static String kept(Report.Totals totals) {
        int changed = totals.added() + totals.grown() + totals.rewritten();
        if (changed == 0) {
            return totals.unchanged() == 0
                    ? "Nothing new."
                    : "Nothing new in " + Wording.count(totals.unchanged(), "file") + ".";
        }
        return "Kept %s from %s (%d new, %d grown, %d rewritten), with %s."
                .formatted(
                        Wording.size(totals.bytes()),
                        Wording.count(changed, "file"),
                        totals.added(),
                        totals.grown(),
                        totals.rewritten(),
                        Wording.count(totals.messages(), "message"));
    }
}
