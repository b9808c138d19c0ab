package dev.loci.text;

import static java.util.Objects.requireNonNull;

import dev.loci.model.Texts;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts text at the ends of sentences, since half a sentence can say the opposite of the whole. */
public final class Sentences {
    private static final Pattern END = Pattern.compile("[.!?][\"')*_`]*+(?=\\s|$)|[。！？]|(?=\\n)|$");

    private static final Pattern ABBREVIATION = Pattern.compile("\\b(?:e\\.g|i\\.e|vs|etc|\\d)\\.$");

    private Sentences() {}

    /** Whether the mark before that place is the dot of an abbreviation or of a list's number, and so ends no sentence. */
    public static boolean followsAbbreviation(String text, int at) {
        return ABBREVIATION.matcher(text.substring(Math.max(0, at - 5), at)).find();
    }

    /** A line's end is a sentence's end whatever stands before it. */
    private static boolean isEnd(String text, Matcher found) {
        return found.start() == found.end()
                || text.startsWith("\n", found.end())
                || !followsAbbreviation(text, found.end());
    }

    /** The sentences at the start that fit; if not even one does, its start with an ellipsis. */
    public static String first(String text, int length) {
        String stripped = text.strip();
        if (stripped.length() <= length) {
            return stripped;
        }
        int end = 0;
        for (Matcher next = END.matcher(stripped); next.find() && next.end() <= length; ) {
            end = isEnd(stripped, next) ? next.end() : end;
        }
        return end == 0
                ? Texts.oneLine(stripped, length)
                : stripped.substring(0, end).strip();
    }

    /** The quote, widened to whole sentences of its message where that adds little, else narrowed to them. */
    public static String whole(String message, String quote, int leeway) {
        int start = message.indexOf(quote);
        if (start < 0) {
            return quote;
        }
        int end = start + quote.length();
        var boundaries = new TreeSet<>(List.of(0, message.length()));
        Matcher next = END.matcher(message)
                .region(Math.max(0, start - leeway), Math.min(message.length(), end + leeway))
                .useAnchoringBounds(false)
                .useTransparentBounds(true);
        while (next.find()) {
            if (isEnd(message, next)) {
                boundaries.add(next.end());
            }
        }
        int before = requireNonNull(boundaries.floor(start));
        int after =
                requireNonNull(boundaries.ceiling(start + quote.stripTrailing().length()));
        int from = start - before <= leeway ? before : requireNonNull(boundaries.ceiling(start));
        int until = after - end <= leeway ? after : requireNonNull(boundaries.floor(end));
        return from < until ? message.substring(from, until).strip() : "…" + quote.strip() + "…";
    }
}
