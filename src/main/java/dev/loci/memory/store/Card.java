package dev.loci.memory.store;

import dev.loci.memory.Memory;
import dev.loci.text.FileProblem;
import org.jspecify.annotations.Nullable;

/**
 * What one file held when it had a certain time of change: a memory, a problem, or neither.
 *
 * @param stamp that time
 */
record Card(
        String path,
        long stamp,
        @Nullable Memory memory,
        @Nullable FileProblem problem) {}
