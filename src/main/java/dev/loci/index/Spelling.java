package dev.loci.index;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** The terms of one word as it was written. */
final class Spelling {
    static final Spelling NOTHING = new Spelling("", List.of());

    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036f\\ufe00-\\ufe0f]");

    /** A word with more changes between letters and digits is a hash or an id, whose parts mean nothing. */
    private static final int MOST_NUMBERS = 2;

    /**
     * Stemming is most of the cost of indexing, and nearly every word has been seen before. Threads share this without
     * a lock: a spelling is immutable, and losing one costs only the time to work it out again.
     */
    private static final @Nullable Spelling[] RECENT = new Spelling[1 << 15];

    final List<String> terms;
    final BytesRef[] bytes;
    private final String written;

    private Spelling(String written, List<String> terms) {
        this.written = written;
        this.terms = terms;
        this.bytes = new BytesRef[terms.size()];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = new BytesRef(terms.get(at));
        }
    }

    static Spelling of(String text, int start, int end) {
        int hash = 0;
        for (int at = start; at < end; at++) {
            hash = 31 * hash + text.charAt(at);
        }
        int slot = (hash ^ (hash >>> 15)) & (RECENT.length - 1);
        Spelling known = RECENT[slot];
        if (known == null || known.written.length() != end - start || !text.startsWith(known.written, start)) {
            String written = text.substring(start, end);
            known = new Spelling(written, termsOf(written));
            RECENT[slot] = known;
        }
        return known;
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
        long numbers =
                parts.stream().filter(part -> Character.isDigit(part.charAt(0))).count();
        if (parts.size() > 1 && numbers <= MOST_NUMBERS) {
            parts.stream()
                    .filter(part -> !English.isFiller(part))
                    .map(English::stem)
                    .forEach(terms::add);
        }
        return List.copyOf(terms);
    }

    private static String withoutAccents(String word) {
        return word.chars().allMatch(character -> character < 128)
                ? word
                : ACCENTS.matcher(Normalizer.normalize(word, Normalizer.Form.NFKD))
                        .replaceAll("");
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
