package dev.loci.recall;

import java.util.Arrays;

/** Picks the highest of many scores without sorting them all. */
final class Best {
    private Best() {}

    /**
     * The places of the highest positive scores, highest first, and of equal ones the later place first.
     *
     * <p>A positive float orders as its bits do, so a score and its place fit one long. Those gather in a buffer, and
     * whenever it is full its worse half goes and the bar for the rest rises.
     */
    static int[] of(float[] scores, int most) {
        int wanted = Math.min(most, scores.length);
        long[] kept = new long[2 * wanted];
        int size = 0;
        float bar = Float.MIN_VALUE;
        for (int at = 0; at < scores.length && wanted > 0; at++) {
            if (scores[at] >= bar) {
                kept[size++] = (long) Float.floatToRawIntBits(scores[at]) << Integer.SIZE | at;
                if (size == kept.length) {
                    Arrays.sort(kept);
                    System.arraycopy(kept, wanted, kept, 0, wanted);
                    size = wanted;
                    bar = scores[(int) kept[0]];
                }
            }
        }
        Arrays.sort(kept, 0, size);
        int[] best = new int[Math.min(size, wanted)];
        for (int rank = 0; rank < best.length; rank++) {
            best[rank] = (int) kept[size - 1 - rank];
        }
        return best;
    }
}
