package dev.loci.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Cutting text into words and sentences, and making names out of it. */
public final class Words {
    /** A search can do without these fillers, but they change what a statement says. */
    static final Set<String> QUALIFIERS = Set.of(
            "again", "both", "during", "each", "many", "much", "off", "once", "only", "other", "out", "over", "own",
            "same", "through", "under", "until", "up");

    private static final Pattern SENTENCE_END =
            Pattern.compile("(?<=[.!?])(?<!\\b(?:e\\.g|i\\.e|vs|etc)\\.)\\s+|(?<=[。！？])");
    private static final Pattern BLOCK_MARK = Pattern.compile("^(?:[-*+>]|\\d{1,3}[.)])\\s+");

    private Words() {}

    /** All words in lower case, fillers too. "Don't" is the one word "dont", and an underscore parts words. */
    public static List<String> of(String text) {
        var scanned = new ScannedText(text.replace('_', ' '));
        var words = new ArrayList<String>();
        for (int at = 0; at < scanned.spellings.size(); at++) {
            String word = scanned.spellings.get(at).lowerCase;
            int start = scanned.span(at).start();
            boolean denial = at > 0
                    && word.equals("t")
                    && scanned.span(at - 1).end() == start - 1
                    && "'’".indexOf(text.charAt(start - 1)) >= 0;
            words.add(denial ? words.removeLast() + word : word);
        }
        return words;
    }

    public static boolean carriesMeaning(String word) {
        return QUALIFIERS.contains(word) || !(word.matches("|now|dont|doesnt") || Spelling.isFiller(word));
    }

    /** What "caches", "cached" and "caching" share. Takes a word in lower case. */
    public static String stem(String word) {
        return Spelling.stem(word);
    }

    /** Takes off the English plural alone, which keeps "setting" apart from "set". */
    public static String singular(String word) {
        return word.length() < 4 || !word.endsWith("s") || word.matches(".*[sui]s")
                ? word
                : word.replaceFirst("ies$", "ys").replaceFirst("s$", "");
    }

    /** The sentences of Markdown prose. Headings and fenced code are left out; a list item is a sentence. */
    public static List<String> sentences(String markdown) {
        var prose = new StringBuilder();
        for (String line : outsideFences(markdown)) {
            String text = line.strip();
            if (text.isEmpty() || text.matches("#{1,6} .*|[-=*_]{3,}")) {
                prose.append('\n');
            } else {
                prose.append(' ').append(BLOCK_MARK.matcher(text).replaceFirst("\n"));
            }
        }
        return prose.toString()
                .lines()
                .flatMap(SENTENCE_END::splitAsStream)
                .map(String::strip)
                .filter(sentence -> !sentence.isEmpty())
                .toList();
    }

    /** The text's lines, with those of fenced code made blank. */
    public static List<String> outsideFences(String markdown) {
        var lines = new ArrayList<String>();
        boolean fenced = false;
        for (String line : markdown.split("\n", -1)) {
            boolean fence =
                    line.stripLeading().startsWith("```") || line.stripLeading().startsWith("~~~");
            lines.add(fenced || fence ? "" : line);
            fenced ^= fence;
        }
        return lines;
    }

    /** The text on one line of at most {@code length} characters, cut between words where possible. */
    public static String shorten(String text, int length) {
        String start = text.length() > 8 * length ? text.substring(0, 8 * length) : text;
        String line = start.replaceAll("[\\s\\p{Cc}]+", " ").strip();
        if (line.length() <= length) {
            return line;
        }
        int space = line.lastIndexOf(' ', length - 1);
        int cut = space > length / 2 ? space : length - 1;
        return line.substring(0, Character.isLowSurrogate(line.charAt(cut)) ? cut - 1 : cut) + "…";
    }

    /** Lower-case ASCII words joined by hyphens; empty if the text has none. */
    public static String slug(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\p{M}'’]", "")
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-|-$", "");
    }
}
