package dev.loci.index;

import static java.util.Objects.requireNonNull;

import dev.loci.model.SessionId;
import dev.loci.model.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which ordinals of which sources were taken back, by a rewind in the file or by a later file that resumes before them. */
final class Rewinds {
    private final List<Source> sources;
    private final long[] undoneFrom;

    Rewinds(List<Source> sources) {
        this.sources = sources;
        undoneFrom = new long[sources.size()];
        Arrays.fill(undoneFrom, Long.MAX_VALUE);
        Map<SessionId, List<Source>> continuations = new HashMap<>();
        for (Source source : sources) {
            if (source.summary().continuesAt() != null) {
                continuations
                        .computeIfAbsent(source.file().session(), _ -> new ArrayList<>())
                        .add(source);
            }
        }
        for (int number = 0; number < sources.size() && !continuations.isEmpty(); number++) {
            Source source = sources.get(number);
            for (Source later : continuations.getOrDefault(source.file().session(), List.of())) {
                if (later.begun().isAfter(source.begun()) && !later.key().equals(source.key())) {
                    undoneFrom[number] = Math.min(
                            undoneFrom[number], requireNonNull(later.summary().continuesAt()));
                }
            }
        }
    }

    boolean undo(int source, long ordinal) {
        List<Summary.Rewind> rewinds = sources.get(source).summary().rewinds();
        for (int at = 0; at < rewinds.size(); at++) {
            if (ordinal >= rewinds.get(at).from() && ordinal < rewinds.get(at).until()) {
                return true;
            }
        }
        return ordinal >= undoneFrom[source];
    }
}
