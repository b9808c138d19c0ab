package dev.loci.recall;

import dev.loci.index.Passages;
import dev.loci.text.Span;

/** Chooses the part of a message that is quoted. */
final class QuoteChoice {
    private static final int LONGEST = Passages.LONGEST;

    /** How far an end is moved so that it does not cut a word. */
    private static final int LONGEST_WORD = 40;

    private QuoteChoice() {}

    /** The part that matched and as much as fits of what follows, which is where reasons and results are. */
    static String around(String text, Span match) {
        int start = Math.max(0, Math.min(match.start(), text.length() - LONGEST));
        int end = Math.min(text.length(), start + LONGEST);
        if (start > 0) {
            start = toGap(text, start, Math.min(match.start(), start + LONGEST_WORD));
        }
        if (end < text.length()) {
            end = toGap(text, end, Math.max(Math.min(match.end(), end), end - LONGEST_WORD));
        }
        start += start < end && Character.isLowSurrogate(text.charAt(start)) ? 1 : 0;
        end -= start < end && Character.isHighSurrogate(text.charAt(end - 1)) ? 1 : 0;
        return text.substring(start, end).strip();
    }

    /** The first place after a blank on the way from one place to the other, or the first place if there is none. */
    private static int toGap(String text, int from, int to) {
        for (int at = from; at != to; at += Integer.signum(to - from)) {
            if (Character.isWhitespace(text.charAt(at - 1))) {
                return at;
            }
        }
        return Character.isWhitespace(text.charAt(to - 1)) ? to : from;
    }
}
