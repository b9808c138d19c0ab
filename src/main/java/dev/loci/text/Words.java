package dev.loci.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Cutting text into words and sentences, and making names out of it. */
public final class Words {
    private static final Set<String> EMPTY =
            Set.of(("a about after all also am an and any are as at be because been before being "
                            + "but by can could did do does dont doesnt for from had has have he her here his how i if in into is it its "
                            + "just me my no not now of on or our s she should so some t than that the their them then there these they "
                            + "this those to too us was we were what when where which while who why will with would you your")
                    .split(" ", -1));
    private static final Pattern SENTENCE_END =
            Pattern.compile("(?<=[.!?])(?<!\\b(?:e\\.g|i\\.e|vs|etc)\\.)\\s+|(?<=[。！？])");
    private static final Pattern BLOCK_MARK = Pattern.compile("^(?:[-*+>]|\\d{1,3}[.)])\\s+");

    private Words() {}

    /** Lower-case runs of letters and digits. Scripts written without spaces give overlapping pairs of characters. */
    public static List<String> of(String text) {
        var words = new ArrayList<String>();
        var word = new StringBuilder();
        int previousIdeograph = 0;
        for (int at = 0; at <= text.length(); ) {
            int c = at < text.length() ? text.codePointAt(at) : ' ';
            at += Character.charCount(c);
            boolean ideograph = c >= 0x3040 && (c <= 0x30FF || Character.isIdeographic(c));
            boolean apostrophe = (c == '\'' || c == '’') && at < text.length() && text.charAt(at) == 't';
            if (!ideograph && (Character.isLetterOrDigit(c) || Character.getType(c) == Character.NON_SPACING_MARK)) {
                word.appendCodePoint(Character.toLowerCase(c));
            } else if (!word.isEmpty() && !apostrophe) {
                words.add(composed(word.toString()));
                word.setLength(0);
            }
            if (ideograph) {
                words.add(
                        (previousIdeograph == 0 ? "" : Character.toString(previousIdeograph)) + Character.toString(c));
            }
            previousIdeograph = ideograph ? c : 0;
        }
        return words;
    }

    public static boolean carriesMeaning(String word) {
        return !EMPTY.contains(word);
    }

    /** Drops common English endings, so that "caches", "cached" and "caching" meet. */
    public static String stem(String word) {
        String stem = singular(word);
        if (stem.length() > 5 && stem.endsWith("ing")) {
            stem = undoubled(stem.substring(0, stem.length() - 3));
        } else if (stem.length() > 4 && stem.endsWith("ed")) {
            stem = stem.endsWith("ied")
                    ? stem.substring(0, stem.length() - 3) + "y"
                    : undoubled(stem.substring(0, stem.length() - 2));
        } else if (stem.equals("using") || stem.equals("used")) {
            return "use";
        }
        return stem.length() > 3 && stem.endsWith("e") ? stem.substring(0, stem.length() - 1) : stem;
    }

    public static String singular(String word) {
        if (word.length() < 4
                || !word.endsWith("s")
                || word.endsWith("ss")
                || word.endsWith("us")
                || word.endsWith("is")) {
            return word;
        }
        return word.endsWith("ies") ? word.substring(0, word.length() - 3) + "y" : word.substring(0, word.length() - 1);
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

    private static String undoubled(String stem) {
        int last = stem.length() - 1;
        boolean doubled =
                last > 2 && stem.charAt(last) == stem.charAt(last - 1) && "lsz".indexOf(stem.charAt(last)) < 0;
        return doubled ? stem.substring(0, last) : stem;
    }

    private static String composed(String word) {
        for (int at = 0; at < word.length(); at++) {
            if (word.charAt(at) >= 0x300) {
                return Normalizer.normalize(word, Normalizer.Form.NFC);
            }
        }
        return word;
    }
}
