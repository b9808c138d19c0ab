package dev.loci.ledger;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.CacheFile;
import dev.loci.ledger.Decision.Reach;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What later turns have done to a project's entries. It is all that an entry's standing needs of the other sessions.
 *
 * @param successors the id of the entry that reversed one, by that one's id
 * @param unsettled the ids of the unmistakable entries whose subject the person has spoken of again
 */
record Aftermath(Map<String, String> successors, Set<String> unsettled) {
    static final Aftermath NONE = new Aftermath(Map.of(), Set.of());

    private record Stand(Decision decision, Position position) {}

    static Aftermath of(List<DecisionFinder.Notes> sessions, Circumstances now) {
        List<Decision> inOrder = Ledger.inOrder(sessions, now);
        return new Aftermath(successors(inOrder), unsettled(inOrder, sessions));
    }

    static Aftermath read(CacheFile.In in) {
        Map<String, String> successors = new HashMap<>();
        for (int left = in.integer(); left > 0; left--) {
            successors.put(in.text(), in.text());
        }
        return new Aftermath(successors, new HashSet<>(in.texts()));
    }

    void write(CacheFile.Out out) {
        out.integer(successors.size());
        successors.forEach((earlier, later) -> {
            out.text(earlier);
            out.text(later);
        });
        out.texts(List.copyOf(unsettled));
    }

    /** Only the entries that {@link Position#reverses} could hold for are compared, and one that is reversed is not compared again. */
    private static Map<String, String> successors(List<Decision> inOrder) {
        Map<String, String> successors = new HashMap<>();
        var favouring = new Side();
        var opposing = new Side();
        Map<Set<String>, List<Stand>> byPurpose = new HashMap<>();
        for (Decision later : inOrder) {
            if (!later.inForce()) {
                continue;
            }
            var stand = new Stand(later, Position.of(later));
            Position position = stand.position();
            List<Stand> samePurpose = position.purpose().isEmpty()
                    ? new ArrayList<>()
                    : byPurpose.computeIfAbsent(position.purpose(), _ -> new ArrayList<>());
            Stream.of(favouring.namedBy(position.opposes()), opposing.namedBy(position.favours()), List.of(samePurpose))
                    .flatMap(List::stream)
                    .forEach(candidates -> candidates.removeIf(earlier -> {
                        if (mayReverse(later, earlier.decision()) && position.reverses(earlier.position())) {
                            successors.putIfAbsent(earlier.decision().id(), later.id());
                        }
                        return successors.containsKey(earlier.decision().id());
                    }));
            favouring.add(position.favours(), stand);
            opposing.add(position.opposes(), stand);
            samePurpose.add(stand);
        }
        return successors;
    }

    /** An exception does not repeal a rule: leave to push once keeps "never push to main" in force. */
    private static boolean mayReverse(Decision later, Decision earlier) {
        boolean sameSession = later.sessionId().equals(earlier.sessionId());
        return !later.evidence().key().equals(earlier.evidence().key())
                && switch (later.reach()) {
                    case STANDING -> sameSession || later.clear();
                    case BRANCH ->
                        sameSession
                                || (earlier.reach() == Reach.BRANCH
                                        && later.clear()
                                        && Objects.equals(later.branch(), earlier.branch()));
                    case ONCE -> sameSession && earlier.reach() == Reach.ONCE;
                };
    }

    /** If one was only said again, the later entry is told in its place. */
    private static Set<String> unsettled(List<Decision> inOrder, List<DecisionFinder.Notes> sessions) {
        List<Decision> certain =
                inOrder.stream().filter(entry -> entry.merit().unmistakable()).toList();
        if (certain.isEmpty()) {
            return Set.of();
        }
        Map<Boolean, TermIndex<Mention>> byChanging = Map.of(true, new TermIndex<>(), false, new TermIndex<>());
        sessions.stream()
                .flatMap(session -> session.mentions().stream())
                .filter(mention -> mention.follows(certain.getFirst()))
                .sorted(Comparator.comparingLong(Mention::millis).reversed())
                .forEach(mention ->
                        requireNonNull(byChanging.get(mention.changes())).add(mention.terms(), mention));
        Set<String> unsettled = new HashSet<>();
        for (Decision entry : certain) {
            Set<String> subject = Subjects.of(entry.statement());
            if (byChanging.entrySet().stream()
                    .flatMap(kind ->
                            kind.getValue().sharing(subject, Mention.leastShared(subject, kind.getKey())).stream())
                    .anyMatch(mentions -> mentions.stream()
                            .takeWhile(mention -> mention.follows(entry))
                            .anyMatch(mention -> mention.unsettles(entry, subject)))) {
                unsettled.add(entry.id());
            }
        }
        return unsettled;
    }

    /** What the entries so far are for, or what they are against. */
    private static final class Side {
        private final Map<Integer, TermIndex<Stand>> bySize = new HashMap<>();

        void add(Set<String> terms, Stand stand) {
            bySize.computeIfAbsent(terms.size(), _ -> new TermIndex<>()).add(terms, stand);
        }

        List<List<Stand>> namedBy(SequencedSet<String> terms) {
            List<List<Stand>> candidates = new ArrayList<>();
            bySize.forEach((size, index) -> {
                if (Math.min(size, terms.size()) == 1) {
                    candidates.addAll(index.sharing(Set.of(terms.getFirst()), 1));
                } else if (Position.leastShared(size, terms.size()) <= Math.min(size, terms.size())) {
                    candidates.addAll(index.sharing(terms, Position.leastShared(size, terms.size())));
                }
            });
            return candidates;
        }
    }
}
