package dev.loci.index;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.util.BytesRef;

/** The terms of one word as it was written. */
final class Spelling {
    static final Spelling NOTHING = new Spelling(List.of());

    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f\\ufe00-\\ufe0f]");

    /** A word with more changes between letters and digits is a hash or an id, whose parts mean nothing. */
    private static final int MOST_NUMBERS = 2;

    final List<String> terms;
    final BytesRef[] bytes;

    private Spelling(List<String> terms) {
        this.terms = terms;
        this.bytes = new BytesRef[terms.size()];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = new BytesRef(terms.get(at));
        }
    }

    static Spelling of(String written) {
        List<String> terms = termsOf(written);
        return terms.isEmpty() ? NOTHING : new Spelling(terms);
    }

    private static List<String> termsOf(String written) {
        int first = written.codePointAt(0);
        if (WordScanner.isUnspaced(first)) {
            String single = Character.toString(first);
            return single.equals(written) ? List.of(written) : List.of(written, single);
        }
        String word = withoutAccents(written);
        String whole = word.replace("_", "").toLowerCase(Locale.ROOT);
        List<String> parts = parts(word);
        if (whole.isEmpty() || (parts.size() < 2 && English.isFiller(whole))) {
            return List.of();
        }
        var terms = new ArrayList<>(List.of(English.stem(whole)));
        if (parts.size() > 1 && numbers(parts) <= MOST_NUMBERS) {
            for (String part : parts) {
                if (!English.isFiller(part)) {
                    terms.add(English.stem(part));
                }
            }
        }
        return List.copyOf(terms);
    }

    private static int numbers(List<String> parts) {
        int numbers = 0;
        for (String part : parts) {
            numbers += Character.isDigit(part.charAt(0)) ? 1 : 0;
        }
        return numbers;
    }

    private static String withoutAccents(String word) {
        for (int at = 0; at < word.length(); at++) {
            if (word.charAt(at) >= 128) {
                return ACCENTS.matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
                        .replaceAll("");
            }
        }
        return word;
    }

    /** Splits {@code parseHTTPHeader_v2} into parse, http, header, v and 2. */
    private static List<String> parts(String word) {
        var parts = new ArrayList<String>();
        int start = 0;
        for (int at = 0; at <= word.length(); at++) {
            boolean gap = at == word.length() || word.charAt(at) == '_';
            if (gap || (at > start && startsPart(word, at))) {
                if (at > start) {
                    parts.add(word.substring(start, at).toLowerCase(Locale.ROOT));
                }
                start = gap ? at + 1 : at;
            }
        }
        return parts;
    }

    private static boolean startsPart(String word, int at) {
        char before = word.charAt(at - 1);
        char here = word.charAt(at);
        if (Character.isDigit(before) != Character.isDigit(here)) {
            return true;
        }
        boolean pluralAcronym = at + 2 == word.length() && word.endsWith("s");
        boolean lowerNext = at + 1 < word.length() && Character.isLowerCase(word.charAt(at + 1));
        return Character.isUpperCase(here) && (Character.isLowerCase(before) || (lowerNext && !pluralAcronym));
    }
}
