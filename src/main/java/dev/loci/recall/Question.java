package dev.loci.recall;

import org.jspecify.annotations.Nullable;

/**
 * What is asked, and of which part of the history.
 *
 * @param project null for all projects
 * @param limit 0 for all
 */
public record Question(String text, @Nullable String project, boolean onePerSession, int limit) {}
