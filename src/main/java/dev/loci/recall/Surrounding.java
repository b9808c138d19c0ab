package dev.loci.recall;

import dev.loci.index.Timeline;
import java.util.List;

/**
 * A place, seen from a passage, where the question's words count for it. An answer seldom repeats what it answers, so the
 * words just before it count nearly as much as its own.
 */
enum Surrounding {
    ITSELF(0, 1),
    BEFORE(-1, 0.95f),
    TWO_BEFORE(-2, 0.8f),
    AFTER(1, 0.8f),
    TWO_AFTER(2, 0.7f),
    /** What the person last said, however long the agent has worked since. */
    PROMPT(0, 0.8f);

    static final List<Surrounding> ALL = List.of(values());

    final int steps;
    final float weight;

    Surrounding(int steps, float weight) {
        this.steps = steps;
        this.weight = weight;
    }

    /** The passage at this place, or {@link Timeline#NONE}. */
    int of(int passage, Timeline timeline) {
        return this == PROMPT ? timeline.prompt(passage) : timeline.neighbour(passage, steps);
    }
}
