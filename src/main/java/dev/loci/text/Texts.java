package dev.loci.text;

/** Shortens text without cutting a character in two. */
public final class Texts {
    /** How many times its length is read for a line, since runs of blanks shrink. */
    private static final int READ_AHEAD = 8;

    /** A longer run, such as a path, is rather cut than left out. */
    private static final int LONGEST_WORD = 30;

    private Texts() {}

    /** The start of the text on one line of at most {@code length} characters, cut between words where one ends near. */
    public static String oneLine(String text, int length) {
        String stripped = text.strip();
        String line = withSingleSpaces(start(stripped, length * READ_AHEAD)).strip();
        if (line.length() <= length && stripped.length() <= length * READ_AHEAD) {
            return line;
        }
        int space = line.length() < length ? -1 : line.lastIndexOf(' ', length - 1);
        return start(line, space > Math.max(length / 2, length - LONGEST_WORD) ? space : length - 1)
                        .stripTrailing() + "…";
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

    private static String withSingleSpaces(String text) {
        var line = new StringBuilder(text.length());
        boolean afterBlank = false;
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            boolean blank = c == ' ' || Character.isISOControl(c) || c == '\u2028' || c == '\u2029';
            if (!blank || !afterBlank) {
                line.append(blank ? ' ' : c);
            }
            afterBlank = blank;
        }
        return line.toString();
    }
}
