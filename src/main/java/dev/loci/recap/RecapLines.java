package dev.loci.recap;

import dev.loci.ledger.Decision;
import dev.loci.model.CodeState;
import dev.loci.text.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A recap's day in a few short lines. */
public final class RecapLines {
    private static final int LONGEST_TEXT = 110;

    /** A conversation with more commits than this on one day gets one line for them. */
    private static final int MOST_COMMITS = 3;

    /**
     * One line.
     *
     * @param open the command that shows its source
     * @param resume for the last line of a conversation's open work, the command that goes on with it
     */
    public record Line(
            String label,
            String text,
            String open,
            @Nullable String resume) {}

    private RecapLines() {}

    public static List<Line> of(Recap.Day day) {
        List<Line> lines = new ArrayList<>();
        day.worked().forEach(worked -> lines.add(line("Worked on", worked.topic(), worked.open())));
        day.decided()
                .forEach(decided -> lines.add(new Line(
                        decided.status() == Decision.Status.REJECTED ? "Rejected" : "Decided",
                        decided.statement(),
                        decided.open(),
                        null)));
        day.noted().forEach(noted -> lines.add(line("Noted", noted.title(), noted.open())));
        day.landed().stream()
                .filter(landed -> landed.commit() != null)
                .collect(Collectors.groupingBy(Recap.Landed::sessionId, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(commits -> lines.addAll(
                        commits.size() > MOST_COMMITS
                                ? List.of(commit(commits.getLast(), commits.size() + " commits, the last: "))
                                : commits.stream()
                                        .map(commit -> commit(commit, ""))
                                        .toList()));
        day.landed().stream()
                .filter(landed -> landed.commit() == null)
                .forEach(merged -> lines.add(new Line("Merged", merged.title(), merged.open(), null)));
        List<Recap.Left> left = day.leftOpen();
        for (int at = 0; at < left.size(); at++) {
            boolean last = at + 1 == left.size()
                    || !left.get(at + 1).sessionId().equals(left.get(at).sessionId());
            lines.add(new Line(
                    "Left open",
                    inWords(left.get(at)),
                    left.get(at).open(),
                    last ? left.get(at).resume() : null));
        }
        return lines;
    }

    private static Line commit(Recap.Landed commit, String count) {
        CodeState code = commit.code();
        String title = commit.title().isEmpty()
                ? String.valueOf(commit.commit())
                : Texts.oneLine(commit.title(), LONGEST_TEXT);
        return new Line(
                "Committed",
                count + title + (code != null && code.state() == CodeState.State.UNMERGED ? ", " + code.inWords() : ""),
                commit.open(),
                null);
    }

    private static String inWords(Recap.Left left) {
        String text = Texts.oneLine(
                left.text().replace("\n", left.reason() == Recap.Reason.TODOS ? "; " : " "), LONGEST_TEXT);
        return switch (left.reason()) {
            case UNANSWERED -> "Unanswered: " + text;
            case FAILING -> "Failing: `" + text + "`";
            case TODOS -> "To do: " + text;
            case UNMERGED -> "Not merged: " + left.text();
        };
    }

    private static Line line(String label, String text, String open) {
        return new Line(label, Texts.oneLine(text, LONGEST_TEXT), open, null);
    }
}
