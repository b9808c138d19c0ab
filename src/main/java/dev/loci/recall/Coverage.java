package dev.loci.recall;

import dev.loci.index.Occurrences;
import dev.loci.index.Timeline;
import dev.loci.recall.Keywords.Keyword;
import dev.loci.recall.Meaning.Match;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * How sure it is that the history holds an answer: the share of the question that one exchange and its session cover.
 *
 * <p>Scores cannot tell, since some passage always comes first. What gives an unanswerable question away is that its rare
 * words are nowhere, or nowhere together.
 */
final class Coverage {
    static final float ENOUGH = 0.6f;

    /**
     * Rarity is judged as if there were this many more passages without the word. Otherwise a tiny history would make
     * every word that it holds look common, and every word that it lacks look decisive.
     */
    private static final int UNSEEN_PASSAGES = 1000;

    /** What a word counts that an answer need not repeat: an asking word, a date, a line number. */
    private static final float INCIDENTAL = 0.2f;

    /** A word that is only alike is evidence once its match is above this. */
    private static final float ALIKE = 0.3f;

    private final Lookup lookup;
    private final Timeline timeline;
    private final Map<Integer, Match> matches;
    private final List<BitSet> sessionsWith = new ArrayList<>();
    private final double[] weights;

    Coverage(Lookup lookup, Map<Integer, Match> matches) {
        this.lookup = lookup;
        this.timeline = lookup.corpus().timeline();
        this.matches = matches;
        List<Keyword> keywords = lookup.keywords().all;
        weights = new double[keywords.size()];
        for (int word = 0; word < weights.length; word++) {
            Keyword keyword = keywords.get(word);
            boolean subject = lookup.query().isSubject(keyword.word())
                    && !keyword.term().chars().allMatch(Character::isDigit);
            weights[word] = (subject ? 1 : INCIDENTAL)
                    * Keywords.rarity(keyword.whole().size(), lookup.keywords().passages.length + UNSEEN_PASSAGES);
            sessionsWith.add(sessionsWith(keyword.whole()));
        }
    }

    private BitSet sessionsWith(Occurrences term) {
        var sessions = new BitSet();
        for (int at = 0; at < term.size(); at++) {
            sessions.set(timeline.session(term.passage(at)));
        }
        return sessions;
    }

    /** From 0 to 1. */
    float at(Candidate candidate) {
        Query query = lookup.query();
        if (query.exact()) {
            return 1;
        }
        double covered = 0;
        double total = Double.MIN_NORMAL;
        for (int word = 0; word < weights.length; word++) {
            float near = near(word, candidate.passage);
            boolean inSession = sessionsWith.get(word).get(timeline.session(candidate.passage));
            covered += weights[word] * (near + (inSession ? 1 : near)) / 2;
            total += weights[word];
        }
        return (float)
                Math.max(covered / total, query.hasSubject() ? 0 : query.dates().closeness(candidate.millis));
    }

    private float near(int word, int passage) {
        float best = 0;
        for (Surrounding context : Surrounding.ALL) {
            int other = context.of(passage, timeline);
            Match match = matches.get(other);
            if (match != null) {
                best = Math.max(best, Keywords.presence(lookup.keywords().all.get(word), other));
                if (match.measured() && lookup.meaning().isKnown(word)) {
                    best = Math.max(best, (match.words()[word] - ALIKE) / (1 - ALIKE));
                }
            }
        }
        return best;
    }
}
