package dev.loci.recall;

import dev.loci.index.Corpus;
import dev.loci.index.Occurrences;
import dev.loci.index.Timeline;
import java.util.Arrays;

/** BM25 over whole sessions, and over what the person said in each, as shares of the most that a question can score. */
final class SessionScores {
    /** BM25's k1 and b. A session is about what it keeps coming back to, and long ones mention everything once. */
    private static final float SATURATION = 2;

    private static final float LENGTH_EFFECT = 0.9f;

    private final Side whole;
    private final Side person;

    SessionScores(Corpus corpus, Keywords keywords) {
        Timeline timeline = corpus.timeline();
        whole = new Side(keywords.sessionLengths);
        person = new Side(corpus.sessionLengths(true));
        int sessions = whole.nonEmpty();
        whole.measureAgainstMean(sessions);
        person.measureAgainstMean(sessions);
        for (Occurrences term : keywords.terms().values()) {
            int holders = 0;
            for (int at = 0; at < term.size(); at++) {
                int passage = term.passage(at);
                int session = timeline.session(passage);
                holders += whole.counts[session] == 0 ? 1 : 0;
                whole.counts[session] += term.count(passage);
                person.counts[session] += timeline.isPersonal(passage) ? term.count(passage) : 0;
            }
            float rarity = (float) Keywords.rarity(holders, Math.max(holders, sessions));
            whole.score(rarity);
            person.score(rarity);
        }
    }

    float whole(int session) {
        return whole.share(session);
    }

    float person(int session) {
        return person.share(session);
    }

    private static final class Side {
        final float[] lengths;
        final int[] counts;
        private final float[] scores;
        private float most;

        Side(long[] characters) {
            lengths = new float[characters.length];
            counts = new int[characters.length];
            scores = new float[characters.length];
            for (int session = 0; session < lengths.length; session++) {
                lengths[session] = (float) characters[session];
            }
        }

        int nonEmpty() {
            int sessions = 0;
            for (float length : lengths) {
                sessions += length > 0 ? 1 : 0;
            }
            return sessions;
        }

        void measureAgainstMean(int sessions) {
            double total = 1;
            for (float length : lengths) {
                total += length;
            }
            float mean = (float) Math.max(Keywords.SHORTEST, total / Math.max(1, sessions));
            for (int session = 0; session < lengths.length; session++) {
                lengths[session] = Math.max(Keywords.SHORTEST, lengths[session]) / mean;
            }
        }

        /** Adds the term that was counted, and clears the counts for the next. */
        void score(float rarity) {
            for (int session = 0; session < counts.length; session++) {
                float damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * lengths[session]);
                scores[session] += rarity * counts[session] / (counts[session] + damping);
            }
            most += rarity;
            Arrays.fill(counts, 0);
        }

        float share(int session) {
            return most == 0 ? 0 : scores[session] / most;
        }
    }
}
