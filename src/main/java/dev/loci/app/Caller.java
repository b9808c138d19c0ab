package dev.loci.app;

import dev.loci.home.Environment;
import dev.loci.ingest.Progress;
import java.util.function.Consumer;

/**
 * Whoever a use case works for.
 *
 * @param warnings is told of what went wrong without stopping the use case
 */
public record Caller(Environment environment, Progress progress, Consumer<String> warnings) {}
