package dev.loci.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The spellings of words seen lately. Stemming is most of the cost of indexing, and nearly every word has been seen before.
 *
 * <p>Threads share this without a lock: a spelling is immutable, and losing one costs only the time to work it out again.
 */
final class RecentSpellings {
    /** In pairs. A new word takes the second place and a word seen again the first, so that rare words push out only each other. */
    private static final @Nullable Known[] PLACES = new Known[1 << 16];

    private static final class Known {
        final int hash;
        final char[] written;
        final Spelling spelling;

        Known(int hash, char[] written) {
            this.hash = hash;
            this.written = written;
            this.spelling = new Spelling(new String(written));
        }

        boolean is(int otherHash, char[] text, int start, int end) {
            if (hash != otherHash || written.length != end - start) {
                return false;
            }
            int at = 0;
            while (at < written.length && written[at] == text[start + at]) {
                at++;
            }
            return at == written.length;
        }
    }

    private RecentSpellings() {}

    static Spelling of(char[] text, int start, int end) {
        int hash = 0;
        for (int at = start; at < end; at++) {
            hash = 31 * hash + text[at];
        }
        int place = ((hash * 0x9E3779B9) >>> 16) & (PLACES.length - 2);
        Known first = PLACES[place];
        if (first != null && first.is(hash, text, start, end)) {
            return first.spelling;
        }
        Known second = PLACES[place + 1];
        if (second != null && second.is(hash, text, start, end)) {
            PLACES[place] = second;
            PLACES[place + 1] = first;
            return second.spelling;
        }
        var known = new Known(hash, Arrays.copyOfRange(text, start, end));
        PLACES[place + 1] = known;
        return known.spelling;
    }
}
