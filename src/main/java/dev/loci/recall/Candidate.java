package dev.loci.recall;

import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A passage that is being ranked, and the points it has so far. */
final class Candidate {
    static final Comparator<Candidate> BEST_FIRST = Comparator.comparingDouble((Candidate each) -> -each.score)
            .thenComparingLong(each -> -each.millis)
            .thenComparingInt(each -> each.passage);

    final int passage;
    final long millis;

    /** Which of the question's words it holds itself. */
    final BitSet held = new BitSet();

    final Map<Signal, Float> points = new EnumMap<>(Signal.class);
    private float score;

    Candidate(int passage, long millis) {
        this.passage = passage;
        this.millis = millis;
    }

    void add(Signal signal, double value) {
        if (value != 0) {
            points.put(signal, signal.points(value));
            score += signal.points(value);
        }
    }

    /** The points for what it and its neighbours say, without those for who said it and where. */
    float bearing() {
        float bearing = 0;
        for (Signal signal : List.of(Signal.NEARBY, Signal.TOGETHER, Signal.PHRASE, Signal.DATE)) {
            bearing += points.getOrDefault(signal, 0f);
        }
        return bearing;
    }

    float score() {
        return score;
    }
}
