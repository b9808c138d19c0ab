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
                    raise(kept, wanted);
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

    /** Quickselect: puts at {@code place} what sorting would, and only greater values after it. All values differ. */
    private static void raise(long[] values, int place) {
        for (int low = 0, high = values.length - 1; low < high; ) {
            long pivot = values[place];
            int left = low;
            int right = high;
            while (left <= right) {
                if (values[left] < pivot) {
                    left++;
                } else if (values[right] > pivot) {
                    right--;
                } else {
                    long swapped = values[left];
                    values[left++] = values[right];
                    values[right--] = swapped;
                }
            }
            low = right < place ? left : low;
            high = left > place ? right : high;
        }
    }
}
