package dev.loci.redact;

import java.util.Arrays;

/** The sets of characters that tokens and names are made of. */
enum Alphabet {
    DIGIT("0-9"),
    HEX("0-9a-fA-F"),
    UPPER("0-9A-Z"),
    LOWER("0-9a-z"),
    ALNUM("0-9a-zA-Z"),
    WORD("0-9a-zA-Z_"),
    URL("0-9a-zA-Z_-"),
    DOTTED("0-9a-zA-Z_.~-"),
    /** Both kinds of Base64, with their padding. */
    BASE64("0-9a-zA-Z_+/=-"),
    ANY("0-9a-zA-Z_+/=.~-");

    @SuppressWarnings("ImmutableEnumChecker") // Only the constructor writes to it.
    private final boolean[] members = new boolean[128];

    Alphabet(String ranges) {
        for (int at = 0; at < ranges.length(); at++) {
            char first = ranges.charAt(at);
            at += at + 2 < ranges.length() && ranges.charAt(at + 1) == '-' ? 2 : 0;
            Arrays.fill(members, first, ranges.charAt(at) + 1, true);
        }
    }

    boolean has(char c) {
        return c < members.length && members[c];
    }

    /** False outside the text. */
    boolean hasAt(String text, int at) {
        return at >= 0 && at < text.length() && has(text.charAt(at));
    }

    /** The end of the run that starts there, which is followed for {@code most} characters. */
    int end(String text, int from, int most) {
        int limit = from + Math.min(most, text.length() - from);
        int end = from;
        while (end < limit && has(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** The start of the run that ends there. */
    int start(String text, int end, int most) {
        int start = end;
        while (end - start < most && hasAt(text, start - 1)) {
            start--;
        }
        return start;
    }

    /** Whether no word of these characters runs into that place. The end of an escape such as \n, %3D or a colour is no word. */
    boolean breaksBefore(String text, int at) {
        return !hasAt(text, at - 1)
                || text.startsWith("\\", at - 2)
                || (text.startsWith("%", at - 3) && HEX.hasAt(text, at - 2))
                || (text.charAt(at - 1) == 'm' && text.startsWith("\033[", DIGIT.start(text, at - 1, 3) - 2));
    }
}
