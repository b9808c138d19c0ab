package dev.loci.text;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The distinct, stemmed, meaningful words of a text, as sorted hashes: small enough to keep for every memory. */
public final class Terms {
    private static final int MOST = 2000;

    private final int[] hashes;

    private Terms(int[] hashes) {
        this.hashes = hashes;
    }

    public static Terms of(String text) {
        return ofWords(Words.of(text));
    }

    static Terms ofWords(List<String> words) {
        return new Terms(words.stream()
                .filter(Words::carriesMeaning)
                .mapToInt(Terms::hash)
                .distinct()
                .limit(MOST)
                .sorted()
                .toArray());
    }

    private static int hash(String word) {
        String stem = Words.stem(word);
        // String.hashCode collides on short words such as "a0" and "_n"; this is FNV-1a.
        int hash = 0x811C9DC5;
        for (int at = 0; at < stem.length(); at++) {
            hash = (hash ^ stem.charAt(at)) * 0x01000193;
        }
        return hash;
    }

    public static Terms readFrom(IntBuffer stored, int start, int count) {
        var hashes = new int[count];
        stored.get(start, hashes);
        return new Terms(hashes);
    }

    public int size() {
        return hashes.length;
    }

    public int get(int index) {
        return hashes[index];
    }

    public boolean containsAll(Terms few) {
        for (int hash : few.hashes) {
            if (Arrays.binarySearch(hashes, hash) < 0) {
                return false;
            }
        }
        return true;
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
