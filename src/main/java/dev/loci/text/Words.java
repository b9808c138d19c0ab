package dev.loci.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A text's words for rules that read them one by one. To search by them, there are {@link Word} and {@link Terms}. */
public final class Words {
    /** A search can do without these fillers, but they change what a statement says. */
    private static final Set<String> QUALIFIERS = Set.of(
            "again", "both", "during", "each", "many", "much", "off", "once", "only", "other", "out", "over", "own",
            "same", "through", "under", "until", "up");

    private static final Set<String> LOOSE = Set.of("now", "dont", "doesnt");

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

    /** Only English fillers do not. Those of other languages hold their denials, which no rule would notice were gone. */
    public static boolean carriesMeaning(String word) {
        return QUALIFIERS.contains(word) || !(LOOSE.contains(word) || English.isFiller(word));
    }

    /** What "caches", "cached" and "caching" share. Takes a word in lower case. */
    public static String stem(String word) {
        return Spelling.stem(word);
    }

    /** Takes off the English plural alone, which keeps "setting" apart from "set". */
    public static String singular(String word) {
        if (word.length() < 4 || !word.endsWith("s") || "sui".indexOf(word.charAt(word.length() - 2)) >= 0) {
            return word;
        }
        return word.endsWith("ies") ? word.substring(0, word.length() - 3) + "y" : word.substring(0, word.length() - 1);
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
