package dev.loci.memory.store;

import dev.loci.redact.Eraser;
import java.io.IOException;
import java.util.function.Predicate;

/**
 * What must not be stored again.
 *
 * @param memories tells by its id whether a memory was forgotten
 */
public record Forgotten(Eraser texts, Predicate<String> memories) {
    /** Asked only before a change, so that reading memories does not pay for it. */
    @FunctionalInterface
    public interface Source {
        Forgotten read() throws IOException;
    }
}
