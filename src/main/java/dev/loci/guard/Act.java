package dev.loci.guard;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;

/** One thing that a tool call would do, as far as its text shows. */
sealed interface Act {
    /** Where it takes place. */
    Path folder();

    /** Starts a program, which the first word names. */
    record Run(List<String> words, Path folder) implements Act {}

    /**
     * Writes, moves or removes a file.
     *
     * @param file absolute; it may hold a shell's wildcards
     * @param wholeTree whether all that lies below it goes too
     */
    record Change(Path file, boolean wholeTree) implements Act {
        @Override
        public Path folder() {
            return requireNonNullElse(file.getParent(), file);
        }
    }
}
