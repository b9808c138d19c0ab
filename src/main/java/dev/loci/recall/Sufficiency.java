package dev.loci.recall;

import static java.util.Objects.requireNonNull;

import dev.loci.index.Timeline;
import dev.loci.recall.Keywords.Keyword;
import dev.loci.recall.Meaning.Match;
import dev.loci.text.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Whether an exchange answers a question, or is only close to it.
 *
 * <p>Scores cannot tell, since some passage always comes first. What gives a near miss away is a key word that occurs
 * nowhere, or that little is left of the question once the words that the exchange lacks are taken out.
 */
final class Sufficiency {
    /** The confidence from which an answer counts as found. */
    static final float ENOUGH = 0.6f;

    /**
     * Rarity is judged as if there were this many more passages without the word. Otherwise a tiny history would make
     * every word that it holds look common, and every word that it lacks look decisive.
     */
    static final int UNSEEN = 1000;

    /** Only what might be shown can make an answer count as found. */
    private static final int JUDGED = 10;

    /** A word that is only alike is evidence once its match is above this. */
    private static final float ALIKE = 0.3f;

    /** From this evidence on, other words stand in for a word: its parts, or a synonym. */
    static final float STANDS_IN = 0.65f;

    /** However much a long question shares with an exchange, it is no answer below this coverage. */
    private static final float LEAST_COVERAGE = 0.5f;

    // The log odds of an answer, fitted on the coding questions and their near misses.
    private static final double BASE = -13.2;
    private static final double FOR_COVERAGE = 2.6;
    private static final double FOR_AMOUNT_HELD = 3.7;
    private static final double FOR_GIST = 7.9;
    private static final double FOR_WORST_GAP = -3;

    /**
     * What one exchange is worth; both figures are from 0 to 1.
     *
     * @param coverage the share of the question, by rarity, that it and its session hold
     * @param whole whether one passage holds every subject of the question
     */
    record Judgement(int passage, double confidence, double coverage, boolean whole) {
        static final Judgement NONE = new Judgement(Timeline.NONE, 0, 0, false);
    }

    private record Asked(int place, Keyword keyword, WordRole role, double weight, BitSet sessions) {
        boolean isUnknown() {
            return keyword.whole().size() == 0;
        }
    }

    private final Lookup lookup;
    private final Timeline timeline;
    private final Map<Integer, Match> matches;
    private final List<Asked> words = new ArrayList<>();
    private final List<Asked> subjects;

    Sufficiency(Lookup lookup, Map<Integer, Match> matches) {
        this.lookup = lookup;
        this.timeline = lookup.corpus().timeline();
        this.matches = matches;
        for (Keyword keyword : lookup.keywords().all) {
            WordRole role = WordRole.of(keyword.word(), lookup.query());
            var sessions = new BitSet();
            keyword.whole().passages().map(timeline::session).forEach(sessions::set);
            double rarity = Keywords.rarity(keyword.whole().size(), lookup.keywords().passages.length + UNSEEN);
            words.add(new Asked(words.size(), keyword, role, role.weight * rarity, sessions));
        }
        subjects = words.stream().filter(word -> word.role() != WordRole.FRAME).toList();
    }

    Judgement bestOf(List<Candidate> ranked) {
        return ranked.stream()
                .limit(JUDGED)
                .map(this::of)
                .max(Comparator.comparingDouble(Judgement::confidence))
                .orElse(Judgement.NONE);
    }

    private Judgement of(Candidate candidate) {
        int passage = candidate.passage;
        if (lookup.query().exact()) {
            return new Judgement(passage, 1, 1, true);
        }
        double held = 0;
        double total = Double.MIN_NORMAL;
        double worstGap = 0;
        boolean lacksKey = false;
        for (Asked word : words) {
            float near = evidence(word, passage);
            boolean inSession = word.sessions().get(timeline.session(passage));
            held += word.weight() * (inSession ? (near + 1) / 2 : near);
            total += word.weight();
            worstGap = Math.max(worstGap, word.role() == WordRole.FRAME ? 0 : word.role().weight * (1 - near));
            lacksKey |= !inSession
                    && near < STANDS_IN
                    && (word.isUnknown()
                            ? word.role().isKeyAmong(subjects.size())
                            : word.role().isCentralAmong(subjects.size()));
        }
        double coverage = held / total;
        if (subjects.isEmpty()) {
            double bearing = Math.max(coverage, lookup.query().dates().closeness(candidate.millis));
            return new Judgement(passage, bearing, bearing, bearing >= ENOUGH);
        }
        double odds = ENOUGH
                / (1 - ENOUGH)
                * Math.exp(BASE
                        + FOR_COVERAGE * coverage
                        + FOR_AMOUNT_HELD * Math.log1p(held)
                        + FOR_GIST * requireNonNull(matches.get(passage)).gist()
                        + FOR_WORST_GAP * worstGap / subjects.size());
        double confidence = odds / (1 + odds);
        boolean whole = subjects.stream().allMatch(word -> Keywords.presence(word.keyword(), passage) > 0);
        if (lacksKey || coverage < LEAST_COVERAGE) {
            confidence = Math.min(confidence, coverage / 2);
        } else if (whole && isLookUp()) {
            confidence = Math.max(confidence, coverage);
        }
        return new Judgement(passage, confidence, coverage, whole);
    }

    /** Who gives keywords, one word or an identifier wants the places that have them. */
    private boolean isLookUp() {
        return subjects.size() == 1
                || !lookup.query().isQuestion()
                || subjects.stream().anyMatch(word -> word.keyword().parts().size() > 2);
    }

    /** The known words that this exchange lacks, if no other exchange has all of the question either. */
    List<Word> apartFrom(int passage) {
        List<Asked> known = subjects.stream()
                .filter(word -> !word.isUnknown() && word.role() != WordRole.ACTION)
                .toList();
        boolean meet = known.stream()
                .min(Comparator.comparingInt(word -> word.keyword().whole().size()))
                .map(rarest -> rarest.keyword()
                        .whole()
                        .passages()
                        .anyMatch(holder -> known.stream().allMatch(word -> literal(word, holder) > 0)))
                .orElse(true);
        return meet || passage == Timeline.NONE
                ? List.of()
                : known.stream()
                        .filter(word -> literal(word, passage) == 0)
                        .map(word -> word.keyword().word())
                        .toList();
    }

    private float literal(Asked word, int passage) {
        float best = 0;
        for (Surrounding context : Surrounding.ALL) {
            int other = context.of(passage, timeline);
            best = Math.max(best, other == Timeline.NONE ? 0 : Keywords.presence(word.keyword(), other));
        }
        return best;
    }

    private float evidence(Asked word, int passage) {
        float best = literal(word, passage);
        if (word.role() != WordRole.NAME && lookup.meaning().isKnown(word.place())) {
            for (Surrounding context : Surrounding.ALL) {
                Match match = matches.get(context.of(passage, timeline));
                if (match != null && match.measured()) {
                    best = Math.max(best, (match.words()[word.place()] - ALIKE) / (1 - ALIKE));
                }
            }
        }
        return best;
    }
}
