package dev.loci.setup;

/** Puts Loci's part into the text of one kind of file and takes it out again, leaving every other character as it is. */
interface Splicer {
    /** Why a text cannot be edited, as a clause. */
    final class Unfit extends Exception {
        Unfit(String reason) {
            super(reason);
        }
    }

    /** The text with this part in it once; the same text if it has it already. */
    String with(String text, String part) throws Unfit;

    /** The text without any part of Loci's; empty if nothing else was in it. */
    String without(String text) throws Unfit;

    /** Whether something of the user's has the name that Loci's part would take. */
    default boolean isTaken(String text) throws Unfit {
        return false;
    }

    /** Appends whole lines after an empty one, with the text's own line ends. */
    static String append(String text, String lines) {
        return text + inStyleOf(text, (text.isEmpty() ? "" : "\n") + lines);
    }

    /** Cuts out whole lines, with the line end that {@link #append} put before them. */
    static String cut(String text, int from, int to) {
        String before = text.substring(0, from);
        String after = text.substring(to);
        return (after.isEmpty() || before.endsWith("\n\n") || before.endsWith("\n\r\n")
                        ? before.replaceFirst("\\r?\\n\\z", "")
                        : before)
                + after;
    }

    static String inStyleOf(String text, String lines) {
        return text.contains("\r\n") ? lines.replace("\n", "\r\n") : lines;
    }
}
