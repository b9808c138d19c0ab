package dev.loci.home;

import dev.loci.model.Progress;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Whoever a use case works for.
 *
 * @param warnings is told of what went wrong without stopping the use case
 * @param waitsForSync false to be answered from the index as it is, for one who has it kept up to date by other means
 */
public record Caller(Environment environment, Progress progress, Consumer<String> warnings, boolean waitsForSync) {
    /** Opens the warning after which finding nothing proves nothing. */
    public static final String INDEX_IS_BEHIND =
            "The index cannot be brought up to date, so some stored conversations were not searched: ";

    public Caller(Environment environment, Progress progress, Consumer<String> warnings) {
        this(environment, progress, warnings, true);
    }

    /** The agent that is calling; nothing for the person. */
    public Optional<String> agent() {
        return environment.agent();
    }

    public Caller warningTo(Consumer<String> other) {
        return new Caller(environment, progress, other, waitsForSync);
    }
}
