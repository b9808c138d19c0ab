package dev.loci.embed;

import dev.loci.disk.CacheFile;
import java.util.Arrays;
import java.util.List;

/** A model's tokens, as a hash table in flat arrays, which load much sooner than a map is filled. */
final class Vocabulary {
    static final int ABSENT = -1;

    /** A token that the model cannot work without is not listed. */
    static final class MissingToken extends RuntimeException {
        MissingToken(String token) {
            super(token);
        }
    }

    /** Only a {@link Unigram}'s tokens have a likelihood. */
    record Entry(String token, int id, double likelihood) {}

    private final String tokens;
    private final int[] starts;
    private final int[] ids;
    private final long[] likelihoods;

    /** One more than an entry's number, so that zero is a free slot. */
    private final int[] slots;

    private final int longest;

    /** Of two entries for one token, the later counts. */
    Vocabulary(List<Entry> entries) {
        var joined = new StringBuilder();
        starts = new int[entries.size() + 1];
        for (int at = 0; at < entries.size(); at++) {
            starts[at + 1] = joined.append(entries.get(at).token()).length();
        }
        tokens = joined.toString();
        ids = entries.stream().mapToInt(Entry::id).toArray();
        likelihoods = entries.stream()
                .mapToLong(entry -> Double.doubleToLongBits(entry.likelihood()))
                .toArray();
        longest =
                entries.stream().mapToInt(entry -> entry.token().length()).max().orElse(0);
        slots = new int[Integer.highestOneBit(entries.size() + 1) * 4];
        for (int at = 0; at < entries.size(); at++) {
            slots[slotOf(entries.get(at).token())] = at + 1;
        }
    }

    Vocabulary(CacheFile.In saved) {
        tokens = saved.text();
        starts = saved.ints();
        ids = saved.ints();
        likelihoods = saved.longs();
        slots = saved.ints();
        longest = saved.integer();
    }

    void save(CacheFile.Out out) {
        out.text(tokens);
        out.ints(starts);
        out.ints(ids);
        out.longs(likelihoods);
        out.ints(slots);
        out.integer(longest);
    }

    /** The token's id. */
    int find(String token) {
        int entry = slots[slotOf(token)] - 1;
        return entry == ABSENT ? ABSENT : ids[entry];
    }

    /** The id of the first of these spellings that is listed. */
    int require(String... spellings) {
        return Arrays.stream(spellings)
                .mapToInt(this::find)
                .filter(id -> id != ABSENT)
                .findFirst()
                .orElseThrow(() -> new MissingToken(String.join(" or ", spellings)));
    }

    /** Of the entry at that place in the list, which for a {@link Unigram} is its id. */
    double likelihood(int entry) {
        return Double.longBitsToDouble(likelihoods[entry]);
    }

    int longest() {
        return longest;
    }

    private int slotOf(String token) {
        int slot = (token.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
        while (slots[slot] != 0 && !spells(slots[slot] - 1, token)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private boolean spells(int entry, String token) {
        return starts[entry + 1] - starts[entry] == token.length() && tokens.startsWith(token, starts[entry]);
    }
}
