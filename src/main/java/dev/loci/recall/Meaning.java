package dev.loci.recall;

import dev.loci.embed.Embeddings.Vectors;
import dev.loci.embed.Probe;
import dev.loci.embed.Sketch;
import dev.loci.index.Timeline;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How well passages match a question in meaning, word by word.
 *
 * <p>A passage without vectors gets an estimate from its keywords, on the same scale. So the embedded and the not yet
 * embedded can be ranked together, and with no model at all the same ranking is a keyword ranking.
 */
final class Meaning {
    /** Unrelated words reach about this similarity, which counts as no match. */
    private static final float CHANCE = 0.15f;

    /** The same word in the same sense reaches about this one, which counts as a full match. */
    private static final float SAME = 0.75f;

    /** The least that the very word is worth, for the scripts and spellings that a model cannot read. */
    private static final float LITERAL = 0.6f;

    /** About a sentence, in words that have vectors. */
    private static final int WINDOW = 15;

    /**
     * How one passage matches; each figure is from 0 to 1.
     *
     * @param words by the question's word, its best match
     * @param together the best that one window of the passage matches all words
     * @param measured false if the figures are estimated from keywords
     */
    @SuppressWarnings("ArrayRecordComponent") // Matches are never compared, and thousands are made per question.
    record Match(float[] words, float together, float gist, boolean measured) {}

    /** By the question's word, its part of the question; they add up to 1. */
    final float[] shares;

    private final Timeline timeline;
    private final Keywords keywords;
    private final @Nullable Vectors vectors;

    Meaning(Timeline timeline, Keywords keywords, @Nullable Vectors vectors) {
        this.timeline = timeline;
        this.keywords = keywords;
        this.vectors = vectors;
        shares = new float[keywords.all.size()];
        float total = Float.MIN_NORMAL;
        for (int word = 0; word < shares.length; word++) {
            double stress = vectors == null ? 1 : Math.sqrt(vectors.probe().stress(word));
            shares[word] = (float) (keywords.all.get(word).share() * stress);
            total += shares[word];
        }
        for (int word = 0; word < shares.length; word++) {
            shares[word] /= total;
        }
    }

    /** Whether the model knows the question's word. What it makes of a name or a foreign word is a guess from spelling. */
    boolean isKnown(int word) {
        return vectors != null && vectors.probe().knows(word);
    }

    /** For each of these passages, how alike it is to the question as a whole; NaN if it has no vectors. */
    float[] gists(int[] passages) {
        return vectors == null ? new float[0] : vectors.store().gists(vectors.probe(), keys(passages));
    }

    /** Of the passages, those that are only the candidates' context are not searched for their best window. */
    Map<Integer, Match> match(Collection<Integer> passages, Set<Integer> candidates) throws IOException {
        int[] numbers = passages.stream().mapToInt(Integer::intValue).toArray();
        Map<Long, Sketch> sketches =
                vectors == null ? Map.of() : vectors.store().read(keys(numbers));
        var matches = new HashMap<Integer, Match>();
        for (int passage : numbers) {
            Sketch sketch = sketches.get(timeline.key(passage));
            matches.put(
                    passage,
                    vectors == null || sketch == null
                            ? estimate(passage)
                            : measure(passage, vectors.probe(), sketch, candidates.contains(passage)));
        }
        return matches;
    }

    private long[] keys(int[] passages) {
        long[] keys = new long[passages.length];
        for (int at = 0; at < keys.length; at++) {
            keys[at] = timeline.key(passages[at]);
        }
        return keys;
    }

    private Match measure(int passage, Probe probe, Sketch sketch, boolean isCandidate) {
        float[][] similarities = probe.words(sketch);
        float[] words = new float[shares.length];
        float[] windows = new float[similarities.length == 0 ? 0 : similarities[0].length];
        for (int word = 0; word < words.length; word++) {
            float[] row = similarities[word];
            float least = LITERAL * Keywords.presence(keywords.all.get(word), passage);
            float closest = 0;
            for (float similarity : row) {
                closest = similarity > closest ? similarity : closest;
            }
            words[word] = match(closest, least);
            if (isCandidate) {
                widen(row);
                for (int start = 0; start < row.length; start++) {
                    windows[start] += shares[word] * match(row[start], least);
                }
            }
        }
        float together = 0;
        for (float window : windows) {
            together = Math.max(together, window);
        }
        return new Match(words, together, probe.gist(sketch), true);
    }

    private static float match(float similarity, float least) {
        float match = (similarity - CHANCE) / (SAME - CHANCE);
        return match < least ? least : match > 1 ? 1 : match;
    }

    /** Replaces each value by the highest in the window that starts at it, doubling the reach in each pass. */
    private static void widen(float[] row) {
        for (int reach = 1; reach < WINDOW; reach *= 2) {
            int step = Math.min(reach, WINDOW - reach);
            for (int at = 0; at + step < row.length; at++) {
                row[at] = row[at + step] > row[at] ? row[at + step] : row[at];
            }
        }
    }

    /** A word that is missing is likelier to have a synonym here the more of the others are present. */
    private Match estimate(int passage) {
        float[] words = new float[shares.length];
        float overall = 0;
        for (int word = 0; word < words.length; word++) {
            words[word] = keywords.strength(keywords.all.get(word), passage);
            overall += shares[word] * words[word];
        }
        float all = 0;
        for (int word = 0; word < words.length; word++) {
            words[word] = Math.max(0.3f * overall, Math.min(0.75f, 1.1f * words[word]));
            all += shares[word] * words[word];
        }
        return new Match(words, 0.8f * all, 0.1f + 0.6f * overall, false);
    }
}
