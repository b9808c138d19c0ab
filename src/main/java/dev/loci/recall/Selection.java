package dev.loci.recall;

import dev.loci.index.PassageLoader;
import dev.loci.index.Timeline;
import dev.loci.text.Word;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Chooses which of the ranked passages are shown: one per message or session, the recent of equals, repeats last. */
final class Selection {
    /** Passages are equal matches if they hold the same words of the question, are alike, and are this close in points. */
    private static final float EQUAL_POINTS = 1;

    /** They are alike with this share of their words in common, as a statement and its later correction have. */
    private static final float EQUAL_WORDS = 0.3f;

    /** With this share in common, the second is a repeat. */
    private static final float REPEATED_WORDS = 0.8f;

    /** Only the first hits are compared, since those are the ones that are read. */
    private static final int COMPARED = 10;

    private final PassageLoader reading;
    private final Deque<Candidate> left = new ArrayDeque<>();
    private final Map<Candidate, Set<String>> words = new HashMap<>();

    private Selection(PassageLoader reading) {
        this.reading = reading;
    }

    static List<Candidate> of(List<Candidate> ranked, Question question, Lookup lookup) throws IOException {
        Timeline timeline = lookup.corpus().timeline();
        var selection = new Selection(lookup.reading());
        Set<Integer> seen = new HashSet<>();
        for (Candidate each : ranked) {
            if (seen.add(question.onePerSession() ? timeline.session(each.passage) : timeline.entry(each.passage))) {
                selection.left.add(each);
            }
        }
        return selection.choose(question);
    }

    /** Puts that one first, in place of any other from its message or session. */
    static List<Candidate> ledBy(Candidate first, List<Candidate> chosen, Question question, Lookup lookup) {
        Timeline timeline = lookup.corpus().timeline();
        IntUnaryOperator unit = question.onePerSession() ? timeline::session : timeline::entry;
        return Stream.concat(
                        Stream.of(first),
                        chosen.stream().filter(each -> unit.applyAsInt(each.passage) != unit.applyAsInt(first.passage)))
                .limit(question.mostHits())
                .toList();
    }

    private List<Candidate> choose(Question question) throws IOException {
        var chosen = new ArrayList<Candidate>();
        var repeats = new ArrayList<Candidate>();
        while (!left.isEmpty() && chosen.size() < Math.min(COMPARED, question.mostHits())) {
            Candidate next = latestEqualOf(left.getFirst());
            left.remove(next);
            (!question.onePerSession() && repeats(next, chosen) ? repeats : chosen).add(next);
        }
        chosen.addAll(left);
        chosen.addAll(repeats);
        return chosen.subList(0, Math.min(chosen.size(), question.mostHits()));
    }

    private Candidate latestEqualOf(Candidate best) throws IOException {
        Candidate latest = best;
        for (Candidate other : left) {
            if (other.score() < best.score() - EQUAL_POINTS) {
                break;
            }
            if (other.millis > latest.millis && other.held.equals(best.held) && common(other, best) >= EQUAL_WORDS) {
                latest = other;
            }
        }
        return latest;
    }

    private boolean repeats(Candidate next, List<Candidate> chosen) throws IOException {
        for (Candidate shown : chosen) {
            if (common(next, shown) >= REPEATED_WORDS) {
                return true;
            }
        }
        return false;
    }

    /** Of the words that either has, the share that both have. */
    private float common(Candidate one, Candidate other) throws IOException {
        Set<String> ones = wordsOf(one);
        Set<String> others = wordsOf(other);
        long shared = ones.stream().filter(others::contains).count();
        return ones.equals(others) ? 1 : (float) shared / (ones.size() + others.size() - shared);
    }

    private Set<String> wordsOf(Candidate candidate) throws IOException {
        Set<String> known = words.get(candidate);
        if (known == null) {
            known = new HashSet<>(Word.allIn(reading.of(candidate.passage).text()).stream()
                    .map(Word::whole)
                    .toList());
            words.put(candidate, known);
        }
        return known;
    }
}
