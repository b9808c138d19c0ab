package dev.loci.rules;

import dev.loci.guard.Cited;
import java.util.List;

/**
 * Something that the person asks for again and again. Its JSON is a promise to scripts.
 *
 * @param text the most typical way in which they put it
 * @param times in how many messages
 * @param quotes the latest first
 */
public record Habit(String text, int times, int conversations, List<Cited> quotes) {}
