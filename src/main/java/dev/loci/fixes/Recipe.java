package dev.loci.fixes;

import dev.loci.index.Quote;

/**
 * A command that has passed, and its record. Its JSON is a promise to scripts.
 *
 * @param command in the form in which it last passed
 * @param failed counts only the lines in which nothing else can have been to blame
 * @param sessions in how many conversations it passed
 * @param lastPassed the whole line of that run
 */
public record Recipe(String command, String project, int passed, int failed, int sessions, Quote lastPassed) {}
