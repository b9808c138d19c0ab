package dev.loci.embed;

import java.util.BitSet;
import java.util.List;

/**
 * A question's vectors, ready to be compared with sketches.
 *
 * <p>Similarity is 1 when all signs agree and about 0 for unrelated vectors. A dimension counts by its size in the
 * question's vector, which wins back much of what the sketch lost. That size is rounded to three bits and kept as three
 * bit planes, so a comparison is a few dozen bit counts.
 */
public final class Probe {
    private static final int LARGEST_SIZE = 7;

    /** The largest size stands for this many times the mean size; the few dimensions beyond are clipped. */
    private static final float RANGE = 3.5f;

    private final Direction whole;
    private final List<Direction> words;
    private final BitSet known;

    Probe(List<float[]> vectors, BitSet known) {
        this.known = known;
        whole = new Direction(vectors.getFirst());
        words = vectors.stream().skip(1).map(Direction::new).toList();
    }

    /** Whether the model recognises this word of the question, and does not just spell it out. */
    public boolean knows(int word) {
        return known.get(word);
    }

    /** How much the model makes of this word: its vector's size against the question's other words', about 1. */
    public double stress(int word) {
        double usual = words.stream()
                .mapToDouble(each -> each.size)
                .filter(size -> size > 0)
                .average()
                .orElse(0);
        return words.get(word).size == 0 ? 1 : words.get(word).size / usual;
    }

    /** How alike the question and the passage are as wholes. */
    public float gist(Sketch passage) {
        return whole.similarity(passage.signs, 0);
    }

    float gist(long[] signs, int offset) {
        return whole.similarity(signs, offset);
    }

    /** For each word of the question, how alike each word of the passage is, in the passage's order. */
    public float[][] words(Sketch passage) {
        float[][] similarities = new float[words.size()][passage.signs.length / passage.width - 1];
        for (int word = 0; word < similarities.length; word++) {
            Direction direction = words.get(word);
            float[] row = similarities[word];
            for (int at = 0; at < row.length; at++) {
                row[at] = direction.similarity(passage.signs, (at + 1) * passage.width);
            }
        }
        return similarities;
    }

    private static final class Direction {
        private final long[] signs;
        private final long[] ones;
        private final long[] twos;
        private final long[] fours;
        private final int totalSteps;
        private final float size;

        Direction(float[] vector) {
            signs = Sketch.of(List.of(vector)).signs;
            ones = new long[signs.length];
            twos = new long[signs.length];
            fours = new long[signs.length];
            float sum = 0;
            for (float value : vector) {
                sum += Math.abs(value);
            }
            size = sum;
            float step = RANGE * sum / vector.length / LARGEST_SIZE;
            int total = 0;
            for (int at = 0; at < vector.length && step > 0; at++) {
                int steps = Math.min(LARGEST_SIZE, Math.round(Math.abs(vector[at]) / step));
                ones[at / Long.SIZE] |= (steps & 1L) << (at % Long.SIZE);
                twos[at / Long.SIZE] |= ((steps >> 1) & 1L) << (at % Long.SIZE);
                fours[at / Long.SIZE] |= ((steps >> 2) & 1L) << (at % Long.SIZE);
                total += steps;
            }
            totalSteps = total;
        }

        float similarity(long[] others, int offset) {
            int against = 0;
            for (int at = 0; at < signs.length; at++) {
                long differing = signs[at] ^ others[offset + at];
                against += Long.bitCount(differing & ones[at])
                        + 2 * Long.bitCount(differing & twos[at])
                        + 4 * Long.bitCount(differing & fours[at]);
            }
            return totalSteps == 0 ? 0 : 1 - 2f * against / totalSteps;
        }
    }
}
