package dev.loci.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.ArabicStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.EnglishStemmer;
import org.tartarus.snowball.ext.FrenchStemmer;
import org.tartarus.snowball.ext.GermanStemmer;
import org.tartarus.snowball.ext.GreekStemmer;
import org.tartarus.snowball.ext.HindiStemmer;
import org.tartarus.snowball.ext.ItalianStemmer;
import org.tartarus.snowball.ext.PortugueseStemmer;
import org.tartarus.snowball.ext.RussianStemmer;
import org.tartarus.snowball.ext.SpanishStemmer;
import org.tartarus.snowball.ext.TurkishStemmer;

/** Brings the forms of a word together, with the Snowball stemmers of Lucene. */
final class Stems {
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f\\ufe00-\\ufe0f]");

    /** Shorter pieces of a compound are words by chance. */
    private static final int SHORTEST_PIECE = 4;

    /** No compound is longer, and the pieces of other long runs would fill the index. */
    private static final int LONGEST_COMPOUND = 40;

    private Stems() {}

    /** Without the dot that Java's lower case of İ keeps. */
    static String lowerCase(String word) {
        return isAscii(word)
                ? word.toLowerCase(Locale.ROOT)
                : Normalizer.normalize(word, Normalizer.Form.NFKC)
                        .replace('İ', 'i')
                        .toLowerCase(Locale.ROOT);
    }

    /** Without accents, and with one letter for those that capitals do not tell apart, as i and the Turkish ı. */
    static String folded(String word) {
        if (isAscii(word)) {
            return word;
        }
        String bare = ACCENTS.matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
                .replaceAll("");
        return Normalizer.normalize(bare, Normalizer.Form.NFC)
                .replace('ı', 'i')
                .replace('ł', 'l')
                .replace('ς', 'σ')
                .replace("ß", "ss");
    }

    /** The folded stem of a lower-case word. */
    static String of(Language language, String word) {
        String prepared = language == Language.ENGLISH ? English.baseForm(folded(word)) : word;
        SnowballStemmer stemmer = stemmer(language);
        if (stemmer == null) {
            return folded(word);
        }
        stemmer.setCurrent(prepared);
        stemmer.stem();
        String stem = stemmer.getCurrent();
        return folded(stem.isEmpty() ? word : stem);
    }

    /** The stem under its language's name, so that it meets only words from texts in that language. */
    static String labelled(Language language, String word) {
        return language.key() + ":" + of(language, word);
    }

    /** Where a word might be joined from two. No dictionary says which places are real: a question or a history does. */
    static List<Integer> joints(Language language, String word) {
        var joints = new ArrayList<Integer>();
        boolean joins =
                (language == Language.GERMAN || language == Language.DUTCH) && word.length() <= LONGEST_COMPOUND;
        for (int at = SHORTEST_PIECE; joins && at <= word.length() - SHORTEST_PIECE; at++) {
            joints.add(at);
        }
        return joints;
    }

    private static @Nullable SnowballStemmer stemmer(Language language) {
        return switch (language) {
            case ENGLISH -> new EnglishStemmer();
            case GERMAN -> new GermanStemmer();
            case FRENCH -> new FrenchStemmer();
            case SPANISH -> new SpanishStemmer();
            case PORTUGUESE -> new PortugueseStemmer();
            case ITALIAN -> new ItalianStemmer();
            case DUTCH -> new DutchStemmer();
            case TURKISH -> new TurkishStemmer();
            case RUSSIAN -> new RussianStemmer();
            case GREEK -> new GreekStemmer();
            case ARABIC -> new ArabicStemmer();
            case HINDI -> new HindiStemmer();
            default -> null;
        };
    }

    private static boolean isAscii(String word) {
        for (int at = 0; at < word.length(); at++) {
            if (word.charAt(at) >= 128) {
                return false;
            }
        }
        return true;
    }
}
