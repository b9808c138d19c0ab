package dev.loci.disk;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Puts Loci's part into the text of one kind of file and takes it out again, leaving every other character as it is. */
public interface Splicer {
    Pattern LINE_END = Pattern.compile("\\r\\n|\\r|\\n");

    /** Why a text cannot be edited, as a clause. */
    final class Unfit extends Exception {
        public Unfit(String reason) {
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
        String end = inStyleOf(text, "\n");
        boolean ours = before.endsWith(after.isEmpty() ? end : end + end);
        return (ours ? before.substring(0, from - end.length()) : before) + after;
    }

    /** The lines with the kind of line end that the text has first. */
    static String inStyleOf(String text, String lines) {
        return lines.replace(
                "\n",
                LINE_END.matcher(text)
                        .results()
                        .findFirst()
                        .map(MatchResult::group)
                        .orElse("\n"));
    }
}
