package dev.loci.capture;

import static java.util.Objects.requireNonNullElse;

import dev.loci.model.FileId;
import dev.loci.model.LociException;
import dev.loci.model.SessionId;
import dev.loci.vault.Kept;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What an import or sync did. Several threads add to it. */
public final class Report {
    private static final int MOST_PROBLEMS = 200;

    /**
     * The figures. Their JSON is a promise to scripts.
     *
     * @param leftOut files of sessions that were forgotten, or are excluded
     * @param withheld conversations that were left out, wholly or in part, as paused or declined
     * @param bytes that the vault did not hold before
     * @param messages newly read, copies included
     * @param skipped files that are no known client's; a sync names only those that look like transcripts
     * @param problems each names its file; the bytes of a bad line are kept
     */
    public record Totals(
            int added,
            int grown,
            int rewritten,
            int unchanged,
            int leftOut,
            int withheld,
            long bytes,
            int messages,
            int badLines,
            List<String> skipped,
            List<String> problems) {
        public Totals withSkipped(List<String> files) {
            return new Totals(
                    added, grown, rewritten, unchanged, leftOut, withheld, bytes, messages, badLines, files, problems);
        }
    }

    private final Map<Kept.Change, Integer> files = new EnumMap<>(Kept.Change.class);
    /** What could be a conversation comes first, since only the first few are shown. */
    private final Set<String> skipped = new TreeSet<>(
            Comparator.comparing((String file) -> !file.contains(".json")).thenComparing(Comparator.naturalOrder()));

    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<Path> unread = new HashSet<>();
    private final Set<SessionId> withheld = new HashSet<>();
    private @Nullable String obstacle;
    private long bytes;
    private int messages;
    private int badLines;
    private int leftOut;

    synchronized void leftOut(int files) {
        leftOut += files;
    }

    synchronized void withheld(FileId file) {
        withheld.add(new SessionId(
                file.session().client(),
                requireNonNullElse(file.parent(), file.session().id())));
    }

    synchronized void kept(Kept kept) {
        files.merge(kept.change(), 1, Integer::sum);
        bytes += kept.newBytes();
    }

    synchronized void read(int newMessages, int newBadLines) {
        messages += newMessages;
        badLines += newBadLines;
    }

    synchronized void skipped(Path file) {
        skipped.add(file.toString());
    }

    synchronized void unread(Path file, IOException cause) {
        String why = LociException.describe(cause);
        unread.add(file);
        unreadable((why.contains(file.toString()) ? why : file + ": " + why) + ". It was not imported.");
    }

    /** A problem that keeps something from being captured, and will the next time too. */
    synchronized void unreadable(String problem) {
        obstacle = problem;
        problem(problem);
    }

    synchronized Optional<String> obstacle() {
        return Optional.ofNullable(obstacle);
    }

    synchronized boolean isUnread(Path file) {
        return unread.contains(file);
    }

    synchronized void problem(String problem) {
        problems.add(
                problems.size() < MOST_PROBLEMS ? problem : "There are more problems; `loci doctor` lists the files.");
    }

    public synchronized Totals totals() {
        return new Totals(
                count(Kept.Change.NEW),
                count(Kept.Change.GROWN),
                count(Kept.Change.REWRITTEN),
                count(Kept.Change.UNCHANGED),
                leftOut,
                withheld.size(),
                bytes,
                messages,
                badLines,
                List.copyOf(skipped),
                List.copyOf(problems));
    }

    private int count(Kept.Change change) {
        return files.getOrDefault(change, 0);
    }
}
