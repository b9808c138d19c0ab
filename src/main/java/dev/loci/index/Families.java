package dev.loci.index;

import dev.loci.disk.CacheFile;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Which sources make up which session, by their numbers. */
final class Families {
    private final int[] sessionOfSource;
    /** By session: a source that bears the session's own id. */
    private final int[] heads;

    private final int[] firstMember;
    private final int[] members;

    Families(List<Source> sources) {
        int[] roots = roots(sources);
        Map<SessionId, List<Integer>> groups = new LinkedHashMap<>();
        for (int number = 0; number < roots.length; number++) {
            groups.computeIfAbsent(sources.get(roots[number]).file().session(), _ -> new ArrayList<>())
                    .add(number);
        }
        sessionOfSource = new int[roots.length];
        members = new int[roots.length];
        heads = new int[groups.size()];
        firstMember = new int[groups.size() + 1];
        int session = 0;
        int next = 0;
        for (var group : groups.entrySet()) {
            List<Integer> numbers = group.getValue();
            heads[session] = roots[numbers.getFirst()];
            if (numbers.size() > 1) {
                numbers.sort(Comparator.comparing(sources::get, ownTranscriptsFirst(group.getKey())));
            }
            for (int number : numbers) {
                sessionOfSource[number] = session;
                members[next++] = number;
            }
            firstMember[++session] = next;
        }
    }

    Families(CacheFile.In in) {
        sessionOfSource = in.ints();
        heads = in.ints();
        firstMember = in.ints();
        members = in.ints();
    }

    void save(CacheFile.Out out) {
        out.ints(sessionOfSource);
        out.ints(heads);
        out.ints(firstMember);
        out.ints(members);
    }

    /** A subagent belongs to the topmost of its ancestors that is stored. */
    private static int[] roots(List<Source> sources) {
        Map<SessionId, Integer> transcripts = new HashMap<>();
        for (int number = 0; number < sources.size(); number++) {
            if (sources.get(number).file().transcript()) {
                transcripts.putIfAbsent(sources.get(number).file().session(), number);
            }
        }
        int[] roots = new int[sources.size()];
        for (int number = 0; number < roots.length; number++) {
            roots[number] = number;
            // The count ends a circle of parents, which only a forged file can have.
            for (int steps = 0; steps < transcripts.size(); steps++) {
                FileId root = sources.get(roots[number]).file();
                Integer parent = root.parent() == null
                        ? null
                        : transcripts.get(new SessionId(root.session().client(), root.parent()));
                if (parent == null) {
                    break;
                }
                roots[number] = parent;
            }
        }
        return roots;
    }

    private static Comparator<Source> ownTranscriptsFirst(SessionId id) {
        return Comparator.comparing((Source source) -> !source.file().transcript())
                .thenComparing(source -> !source.file().session().equals(id))
                .thenComparing(source -> source.summary().entries() == 0)
                .thenComparing(Source::begun)
                .thenComparing(source -> !source.current());
    }

    int count() {
        return heads.length;
    }

    int sessionOf(int source) {
        return sessionOfSource[source];
    }

    int headOf(int session) {
        return heads[session];
    }

    /** In the order of {@link Session#sources}. */
    List<Integer> membersOf(int session) {
        return Arrays.stream(members, firstMember[session], firstMember[session + 1])
                .boxed()
                .toList();
    }
}
