package dev.loci.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The distinct terms of a text, the same as the index would keep, as sorted hashes: small enough to keep for every memory. */
public final class Terms {
    private static final int MOST = 2000;

    /** One for each word. Texts are compared by these. */
    private final int[] hashes;

    /** The words' parts and other forms, by which the text is found too. */
    private final int[] others;

    /** Of what {@link #words} and {@link #others} gave. */
    public Terms(int[] words, int[] others) {
        this.hashes = words;
        this.others = others;
    }

    public static Terms of(String text) {
        var scanned = new ScannedText(text);
        List<Language> languages = scanned.latinLanguages();
        var words = new ArrayList<String>();
        var others = new ArrayList<String>();
        for (Spelling spelling : scanned.spellings) {
            if (!spelling.terms().isEmpty()) {
                words.add(spelling.terms().getFirst());
                others.addAll(spelling.parts());
                others.addAll(spelling.saysSomethingIn(languages) ? spelling.formsIn(languages) : List.of());
            } else if (Words.carriesMeaning(spelling.lowerCase)) {
                words.add(spelling.lowerCase);
            }
        }
        return new Terms(hashes(words), hashes(others));
    }

    private static int[] hashes(List<String> terms) {
        return terms.stream()
                .mapToInt(Terms::hash)
                .distinct()
                .limit(MOST)
                .sorted()
                .toArray();
    }

    private static int hash(String stem) {
        // String.hashCode collides on short words such as "a0" and "_n"; this is FNV-1a.
        int hash = 0x811C9DC5;
        for (int at = 0; at < stem.length(); at++) {
            hash = (hash ^ stem.charAt(at)) * 0x01000193;
        }
        return hash;
    }

    public int[] words() {
        return hashes.clone();
    }

    public int[] others() {
        return others.clone();
    }

    public int size() {
        return hashes.length;
    }

    public int get(int index) {
        return hashes[index];
    }

    public boolean has(String term) {
        int hash = hash(term);
        return Arrays.binarySearch(hashes, hash) >= 0 || Arrays.binarySearch(others, hash) >= 0;
    }

    /** Whether it has a word of a question in any form, or all the parts of an identifier. */
    public boolean hold(Word word) {
        return has(word.whole())
                || word.forms().stream().anyMatch(this::has)
                || (!word.parts().isEmpty() && word.parts().stream().allMatch(this::has));
    }

    public boolean containsAll(Terms few) {
        return sharedWith(few) == few.size();
    }

    public int sharedWith(Terms other) {
        int shared = 0;
        int mine = 0;
        int theirs = 0;
        while (mine < hashes.length && theirs < other.hashes.length) {
            int order = Integer.compare(hashes[mine], other.hashes[theirs]);
            shared += order == 0 ? 1 : 0;
            mine += order <= 0 ? 1 : 0;
            theirs += order >= 0 ? 1 : 0;
        }
        return shared;
    }

    /** The share of all their words that both have: 0 to 1. */
    public double similarity(Terms other) {
        int shared = sharedWith(other);
        return shared == 0 ? 0 : shared / (double) (size() + other.size() - shared);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Terms terms && Arrays.equals(hashes, terms.hashes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(hashes);
    }
}
