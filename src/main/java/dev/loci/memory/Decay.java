package dev.loci.memory;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/**
 * How a memory's strength falls while it goes unused.
 *
 * @param span the half-life, or for the linear and step models the time until nothing is left
 * @param strength at {@code since}
 */
public record Decay(Model model, Duration span, double strength, Instant since) {
    /** Below this strength a memory counts as faded. */
    public static final double FADED = 0.1;

    /** The shape of the fall. */
    public enum Model {
        EXPONENTIAL,
        LINEAR,
        STEP,
        NONE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A use restores full strength and starts the clock again. */
    Decay reinforcedAt(Instant use) {
        return use.isAfter(since) ? new Decay(model, span, 1, use) : this;
    }

    double at(Instant time) {
        double spans = Math.max(0, time.getEpochSecond() - since.getEpochSecond()) / (double) span.toSeconds();
        return strength
                * switch (model) {
                    case EXPONENTIAL -> Math.pow(0.5, spans);
                    case LINEAR -> Math.max(0, 1 - spans);
                    case STEP -> spans < 1 ? 1 : 0;
                    case NONE -> 1;
                };
    }
}
