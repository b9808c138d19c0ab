package dev.loci.recall;

import java.util.PriorityQueue;

/** Picks the highest of many scores without sorting them all. */
final class Best {
    private Best() {}

    /** The places of the highest positive scores, highest first, and of equal ones the later place first. */
    static int[] of(float[] scores, int most) {
        var kept = new PriorityQueue<Integer>((one, other) ->
                scores[one] == scores[other] ? Integer.compare(one, other) : Float.compare(scores[one], scores[other]));
        float bar = 0;
        for (int at = scores.length - 1; at >= 0; at--) {
            if (scores[at] > bar && kept.add(at) && kept.size() > most) {
                bar = scores[kept.remove()];
            }
        }
        return kept.stream()
                .sorted(kept.comparator().reversed())
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
