package dev.loci.text;

import org.jspecify.annotations.Nullable;

/**
 * The spellings of words seen lately. Stemming is most of the cost of indexing, and nearly every word has been seen before.
 *
 * <p>Threads share this without a lock: a spelling does not change, and losing one costs only the time to work it out again.
 */
final class RecentSpellings {
    /** A full table takes some 200 bytes a word, which the worker's small heap would keep for good. */
    private static final int PLACE_BITS = Runtime.getRuntime().maxMemory() > 512 << 20 ? 17 : 15;

    /** In pairs. A new word takes the second place and a word seen again the first, so that rare words push out only each other. */
    private static final @Nullable Spelling[] PLACES = new Spelling[1 << PLACE_BITS];

    /** The key of a word of up to this many ASCII characters is the word itself, in base 127. Any other word has a negative hash. */
    private static final int LONGEST_IN_A_KEY = 9;

    private RecentSpellings() {}

    static Spelling of(char[] text, int start, int end) {
        long key = 0;
        int bits = 0;
        for (int at = start; at < end; at++) {
            key = 127 * key + text[at];
            bits |= text[at];
        }
        key = end - start <= LONGEST_IN_A_KEY && bits < 128 ? key : key | Long.MIN_VALUE;
        int place = (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - PLACE_BITS)) & ~1;
        Spelling first = PLACES[place];
        if (first != null && first.key == key && (key >= 0 || spells(first, text, start, end))) {
            return first;
        }
        Spelling second = PLACES[place + 1];
        if (second != null && second.key == key && (key >= 0 || spells(second, text, start, end))) {
            PLACES[place] = second;
            PLACES[place + 1] = first;
            return second;
        }
        var fresh = new Spelling(new String(text, start, end - start), key);
        PLACES[place + 1] = fresh;
        return fresh;
    }

    private static boolean spells(Spelling spelling, char[] text, int start, int end) {
        int at = 0;
        while (spelling.length == end - start
                && at < spelling.length
                && spelling.written.charAt(at) == text[start + at]) {
            at++;
        }
        return at == end - start;
    }
}
