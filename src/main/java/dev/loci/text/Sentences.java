package dev.loci.text;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts text at the ends of sentences, since half a sentence can say the opposite of the whole. The JDK's and ICU's
 * iterators see no end before a small letter, with which people and names from code begin sentences.
 */
public final class Sentences {
    private static final Pattern END = Pattern.compile("[.!?؟।][\"')*_`]*+(?=\\s|$)|[。！？]|(?=\\n)|$");

    /** A number is that of a list at the start, after a colon or another sentence, or before a small letter. */
    private static final Pattern NO_END =
            Pattern.compile("(?<=\\b(?:e\\.g|i\\.e|vs|etc)\\.|(?:^|[\\n:.]) {0,4}\\d{1,2}\\.)|(?<=\\b\\d\\.) +\\p{Ll}");

    private static final Pattern BLOCK_MARK = Pattern.compile("^(?:[-*+>]|\\d{1,3}[.)])\\s+");

    /** Many people leave the question mark out. Without a pronoun after it, "do" gives an order. */
    private static final Pattern QUESTION =
            Pattern.compile("(?is).*[?？؟]\\s*|\\W*(?:why|what|how|when|where|which|who|did|does"
                    + "|do (?:we|you|i|they)|was|were|is|are|have|has|remind)\\b.*");

    private Sentences() {}

    /** Whether what a person typed opens or ends as a question does. */
    public static boolean isQuestion(String typed) {
        return QUESTION.matcher(typed).matches();
    }

    /** The sentences of plain text, each a literal part of it. None runs over a line's end. */
    public static List<String> of(String text) {
        var sentences = new ArrayList<String>();
        int start = 0;
        for (Matcher next = END.matcher(text); next.find(); ) {
            if (isEnd(text, next)) {
                sentences.add(text.substring(start, next.end()).strip());
                start = next.end();
            }
        }
        sentences.removeIf(String::isEmpty);
        return sentences;
    }

    /** The sentences of Markdown prose. Headings and fenced code are left out; a list item is a sentence. */
    public static List<String> ofMarkdown(String markdown) {
        var prose = new StringBuilder();
        for (String line : outsideFences(markdown)) {
            String text = line.strip();
            if (text.isEmpty() || text.matches("#{1,6} .*|[-=*_]{3,}")) {
                prose.append('\n');
            } else {
                prose.append(' ').append(BLOCK_MARK.matcher(text).replaceFirst("\n"));
            }
        }
        return of(prose.toString());
    }

    /** The text's lines, with those of fenced code made blank. */
    public static List<String> outsideFences(String markdown) {
        var lines = new ArrayList<String>();
        boolean fenced = false;
        for (String line : markdown.split("\n", -1)) {
            boolean fence = isFence(line);
            lines.add(fenced || fence ? "" : line);
            fenced ^= fence;
        }
        return lines;
    }

    /** The line that opens the fenced code in which a part of the text starts; empty if it starts outside any. */
    public static String fenceAround(String markdown, String part) {
        return markdown.substring(0, Math.max(0, markdown.indexOf(part)))
                .lines()
                .filter(Sentences::isFence)
                .reduce("", (open, line) -> open.isEmpty() ? line.strip() : "");
    }

    private static boolean isFence(String line) {
        return line.stripLeading().startsWith("```") || line.stripLeading().startsWith("~~~");
    }

    /** A line's end is a sentence's end whatever stands before it. */
    private static boolean isEnd(String text, Matcher found) {
        return found.start() == found.end()
                || text.startsWith("\n", found.end())
                || !NO_END.matcher(text)
                        .region(found.end(), text.length())
                        .useTransparentBounds(true)
                        .useAnchoringBounds(false)
                        .lookingAt();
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
