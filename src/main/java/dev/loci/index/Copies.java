package dev.loci.index;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries that repeat others: a fork's inherited turns, a record written twice, a file stored under two names, and
 * what an old revision shares with the current one.
 *
 * <p>Of the entries with one key, the one in the eldest source is kept. A source is elder if it began earlier; a fork that kept
 * its parent's times ties with it, and then the one that went its own way first, or never did, counts as the parent.
 */
final class Copies {
    private final List<Source> sources;
    private final int[] firstOfSource;
    private final long[] millis;
    private final long[] keys;
    private final ImportedTurns imports;

    /** A rewrite can change every key, so the revisions of one file are also compared by their texts. */
    private final long[] @Nullable [] textKeys;

    Copies(List<Source> sources, int[] firstOfSource, long[] millis) {
        this.sources = sources;
        this.firstOfSource = firstOfSource;
        this.millis = millis;
        this.keys = new long[millis.length];
        this.imports = new ImportedTurns(sources, firstOfSource);
        this.textKeys = new long[sources.size()][];
        for (int number = 1; number < sources.size(); number++) {
            if (sources.get(number).key().equals(sources.get(number - 1).key())) {
                textKeys[number - 1] = new long[size(number - 1)];
                textKeys[number] = new long[size(number)];
            }
        }
    }

    void add(int source, int entry, Row row) {
        keys[entry] = row.key();
        imports.add(entry, row);
        long[] texts = textKeys[source];
        if (texts != null) {
            texts[row.number()] = row.textKey();
        }
    }

    BitSet find() {
        var copies = new BitSet();
        int[] table = new int[Integer.highestOneBit(keys.length + 1) * 4];
        Map<String, Set<Long>> textsByFile = new HashMap<>();
        for (int source : IntStream.range(0, sources.size())
                .boxed()
                .sorted(this::eldestFirst)
                .toList()) {
            long[] texts = textKeys[source];
            Set<Long> known = texts == null
                    ? Set.of()
                    : textsByFile.computeIfAbsent(sources.get(source).key(), _ -> new HashSet<>());
            for (int entry = firstOfSource[source]; entry < firstOfSource[source + 1]; entry++) {
                if (!claim(table, entry) || (texts != null && known.contains(texts[entry - firstOfSource[source]]))) {
                    copies.set(entry);
                }
            }
            if (texts != null) {
                Arrays.stream(texts).forEach(known::add);
            }
        }
        imports.markIn(copies);
        return copies;
    }

    /** Enters the entry in an open hash table of entry numbers plus one; false if its key was there. Boxed keys would not fit a small heap. */
    private boolean claim(int[] table, int entry) {
        int mask = table.length - 1;
        int slot = (int) keys[entry] & mask;
        for (; table[slot] != 0; slot = (slot + 1) & mask) {
            if (keys[table[slot] - 1] == keys[entry]) {
                return false;
            }
        }
        table[slot] = entry + 1;
        return true;
    }

    private int eldestFirst(int one, int other) {
        int order =
                Boolean.compare(sources.get(other).current(), sources.get(one).current());
        order = order != 0
                ? order
                : sources.get(one).begun().compareTo(sources.get(other).begun());
        return order != 0
                ? order
                : Arrays.compare(
                        millis,
                        firstOfSource[one],
                        firstOfSource[one + 1],
                        millis,
                        firstOfSource[other],
                        firstOfSource[other + 1]);
    }

    private int size(int source) {
        return firstOfSource[source + 1] - firstOfSource[source];
    }
}
