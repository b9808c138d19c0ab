package dev.loci.model;

import java.util.regex.Pattern;

/** Shortens text without cutting a character in two. */
public final class Texts {
    private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Cntrl}\\u0085\\u2028\\u2029]+");

    private Texts() {}

    /** The start of the text on one line of at most {@code length} characters. */
    public static String oneLine(String text, int length) {
        String stripped = text.strip();
        String line = BLANKS.matcher(start(stripped, length * 4)).replaceAll(" ");
        return line.length() <= length && stripped.length() <= length * 4
                ? line
                : start(line, length - 1).stripTrailing() + "…";
    }

    /** Keeps both ends, since an error's cause comes first and its verdict last. */
    public static String withoutMiddle(String text, int length) {
        if (text.length() <= length) {
            return text;
        }
        int tail = text.length() - length / 2;
        return start(text, length / 2) + "\n…\n"
                + text.substring(Character.isLowSurrogate(text.charAt(tail)) ? tail + 1 : tail);
    }

    /** At most the first {@code length} characters. */
    public static String start(String text, int length) {
        return text.length() <= length
                ? text
                : text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length);
    }
}
