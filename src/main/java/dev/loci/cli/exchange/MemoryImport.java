package dev.loci.cli.exchange;

import dev.loci.capture.Survey;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.cli.common.Wording;
import dev.loci.exchange.Importer;
import dev.loci.exchange.MemoryExchange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of {@code loci import} that concerns memories. */
public final class MemoryImport {
    private static final int MOST_PROBLEMS = 50;

    private final Invocation invocation;
    private final MemoryExchange.Found found;

    /** @param paths empty for the other tools' own folders */
    public MemoryImport(Invocation invocation, List<Path> paths, Survey transcripts, boolean agentNotes)
            throws IOException {
        this.invocation = invocation;
        this.found =
                invocation.loci().memoryExchange().find(invocation.caller(), paths, transcripts::holds, agentNotes);
    }

    public boolean isEmpty() {
        return found.sources().count() == 0;
    }

    public void preview() {
        if (!isEmpty()) {
            invocation
                    .terminal()
                    .tell("Memories  %,d in %s"
                            .formatted(
                                    found.sources().count(),
                                    Wording.count(found.files().size(), "file")));
        }
    }

    /** A file of drawers is no client's transcript, but it was not skipped. */
    public List<String> unknownAmong(List<String> noTranscripts) {
        return Stream.concat(noTranscripts.stream(), found.unknown().stream())
                .filter(file -> !found.files().contains(file))
                .toList();
    }

    public Importer.Report finish(boolean goAhead, @Nullable String project) throws IOException {
        Importer.Report report = goAhead
                ? invocation.loci().memoryExchange().store(invocation.caller(), found, ScopeOptions.one(project))
                : found.sources().unstored();
        List<String> lines = Stream.concat(
                        report.problems().stream().map(problem -> problem + ". It was skipped and left as it is."),
                        report.remarks().stream().map(remark -> remark + "."))
                .toList();
        lines.stream().limit(MOST_PROBLEMS).forEach(invocation.terminal()::warn);
        if (lines.size() > MOST_PROBLEMS) {
            invocation
                    .terminal()
                    .warn(Wording.count(lines.size() - MOST_PROBLEMS, "more remark") + "; --json lists them all.");
        }
        return report;
    }

    public static String outcome(Importer.Report report) {
        return "Memories: %,d added, %,d updated, %,d known already."
                        .formatted(report.added(), report.updated(), report.known())
                + (report.keptBoth() == 0
                        ? ""
                        : " %d share an id with a different one; `loci curate` settles that."
                                .formatted(report.keptBoth()));
    }
}
