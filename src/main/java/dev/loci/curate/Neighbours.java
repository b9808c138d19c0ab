package dev.loci.curate;

import dev.loci.memory.Memory;
import dev.loci.text.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Finds the pairs of memories that are worth comparing: those that share one of their rarest words. */
final class Neighbours {
    private static final int WORDS_EACH = 6;
    private static final int LAST_WITH_A_WORD = 12;

    private Neighbours() {}

    /** Each memory is offered with a bounded number of those before it in the list. */
    static void forEachPair(List<Memory> memories, BiConsumer<Memory, Memory> earlierAndLater) {
        var frequency = new HashMap<Integer, Integer>();
        for (Memory memory : memories) {
            for (int at = 0; at < memory.terms().size(); at++) {
                frequency.merge(memory.terms().get(at), 1, Integer::sum);
            }
        }
        var holders = new HashMap<Integer, List<Integer>>();
        var firstWithAllWords = new HashMap<Terms, Integer>();
        for (int index = 0; index < memories.size(); index++) {
            Terms terms = memories.get(index).terms();
            var candidates = new TreeSet<Integer>();
            Optional.ofNullable(firstWithAllWords.putIfAbsent(terms, index)).ifPresent(candidates::add);
            long[] byRarity = IntStream.range(0, terms.size())
                    .mapToLong(at -> ((long) frequency.getOrDefault(terms.get(at), 0) << 32)
                            | Integer.toUnsignedLong(terms.get(at)))
                    .filter(entry -> entry >> 32 > 1)
                    .sorted()
                    .limit(WORDS_EACH)
                    .toArray();
            for (long entry : byRarity) {
                List<Integer> earlier = holders.computeIfAbsent((int) entry, _ -> new ArrayList<>());
                candidates.addAll(earlier.subList(Math.max(0, earlier.size() - LAST_WITH_A_WORD), earlier.size()));
                earlier.add(index);
            }
            for (int earlier : candidates) {
                earlierAndLater.accept(memories.get(earlier), memories.get(index));
            }
        }
    }
}
