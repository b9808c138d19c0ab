package dev.loci.web;

import dev.loci.capture.Capture;
import dev.loci.capture.Permission;
import dev.loci.capture.Report;
import dev.loci.capture.Survey;
import dev.loci.disk.Hashes;
import dev.loci.model.Amounts;
import dev.loci.model.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Old history that is being looked for, or that waits for a yes.
 *
 * @param roots the files and folders to look in
 */
record HistoryOffer(List<Path> roots, Permission permission) {
    /** Those folders too. Leave to take what was paused does not pass to them. */
    HistoryOffer and(List<Path> more) {
        return of(Stream.concat(roots.stream(), more.stream()).distinct().toList());
    }

    /** Asking for a folder's history takes back an earlier no to it. What was paused needs a yes of its own. */
    static HistoryOffer of(List<Path> roots) {
        return new HistoryOffer(roots, Permission.DECLINED_HISTORY);
    }

    Jobs.State look(Capture capture, Progress progress) throws IOException {
        Survey survey = capture.survey(roots, permission, progress);
        return survey.lines().isEmpty() && survey.report().totals().withheld() == 0
                ? new Jobs.Ended(
                        false,
                        "Found no conversations to import.",
                        problems(survey.report().totals()))
                : new Jobs.Previewed(Hashes.randomHex(), survey);
    }

    /** What an import or a sync came to. */
    static Jobs.State outcome(Report report) {
        Report.Totals totals = report.totals();
        int files = totals.added() + totals.grown() + totals.rewritten();
        String kept = files == 0
                ? "Nothing new."
                : "Kept %s from %s."
                        .formatted(Amounts.count(totals.messages(), "message"), Amounts.count(files, "file"));
        String withheld = totals.withheld() == 0
                ? ""
                : " Left out, as paused or declined: all or part of %s."
                        .formatted(Amounts.count(totals.withheld(), "conversation"));
        String leftOut = totals.leftOut() == 0
                ? ""
                : " Left out, as forgotten or excluded: %s.".formatted(Amounts.count(totals.leftOut(), "file"));
        return new Jobs.Ended(false, kept + withheld + leftOut, problems(totals));
    }

    private static List<String> problems(Report.Totals totals) {
        return Stream.concat(
                        totals.problems().stream(),
                        totals.skipped().stream()
                                .limit(200)
                                .map(file -> file + " holds no conversation that Loci can read."))
                .toList();
    }
}
