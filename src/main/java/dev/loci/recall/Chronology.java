package dev.loci.recall;

import dev.loci.index.Timeline;
import dev.loci.recall.Keywords.Keyword;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers "when did we first…" and "when did we last…", where the date matters and the best match does not. */
final class Chronology {
    private static final Pattern ASKS = Pattern.compile(
            "(?i)\\W*(?:since when\\b|when (?:(?:did|have|was|were) (?:\\S+ ){1,3}?(?:first|(last))\\b|was the (?:first|(last)) time\\b))");

    /** With more, the words that a passage happens to share with the question say little about the event. */
    private static final int MOST_SUBJECTS = 3;

    private static final Pattern ORDINAL = Pattern.compile("(?i)first|last|since|start(?:ed)?|began|begin");

    private Chronology() {}

    /** The earliest or latest passage that holds all that is asked about. */
    static OptionalInt answer(Lookup lookup) {
        Query query = lookup.query();
        Matcher asked = ASKS.matcher(query.text());
        List<Keyword> subjects = lookup.keywords().all.stream()
                .filter(keyword -> query.isSubject(keyword.word())
                        && !ORDINAL.matcher(query.written(keyword.word())).matches())
                .toList();
        if (!asked.lookingAt() || subjects.isEmpty() || subjects.size() > MOST_SUBJECTS) {
            return OptionalInt.empty();
        }
        Timeline timeline = lookup.corpus().timeline();
        boolean latest = asked.group(1) != null || asked.group(2) != null;
        return subjects.getFirst()
                .whole()
                .passages()
                .filter(passage -> !timeline.isSideline(passage)
                        && subjects.stream().allMatch(keyword -> Keywords.presence(keyword, passage) > 0))
                .reduce((one, other) -> (latest
                                ? timeline.millis(other) >= timeline.millis(one)
                                : timeline.millis(other) < timeline.millis(one))
                        ? other
                        : one);
    }
}
