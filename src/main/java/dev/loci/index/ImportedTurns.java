package dev.loci.index;

import dev.loci.model.Summary;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds the turns that a file took over from another conversation, such as another client's. They have other ids and times there,
 * and some other wording, so they are copies if another file holds most of their texts.
 */
final class ImportedTurns {
    private final List<Source> sources;
    private final int[] firstOfSource;

    /** Empty unless something was imported. */
    private final long[] textKeys;

    ImportedTurns(List<Source> sources, int[] firstOfSource) {
        this.sources = sources;
        this.firstOfSource = firstOfSource;
        boolean any = sources.stream().anyMatch(source -> source.summary().imported() > 0);
        this.textKeys = new long[any ? firstOfSource[sources.size()] : 0];
    }

    void add(int entry, Row row) {
        if (textKeys.length > 0) {
            textKeys[entry] = row.textKey();
        }
    }

    void markIn(BitSet copies) {
        Map<Long, BitSet> holders = new HashMap<>();
        int[] importers = IntStream.range(0, sources.size())
                .filter(source -> imported(source) > 0)
                .toArray();
        for (int importer : importers) {
            Arrays.stream(importedTexts(importer)).forEach(text -> holders.put(text, new BitSet()));
        }
        for (int source = 0; source < sources.size() && importers.length > 0; source++) {
            for (int entry = firstOfSource[source] + imported(source); entry < firstOfSource[source + 1]; entry++) {
                BitSet holding = holders.get(textKeys[entry]);
                if (holding != null) {
                    holding.set(source);
                }
            }
        }
        for (int importer : importers) {
            long[] texts = importedTexts(importer);
            Map<Integer, Integer> shared = new HashMap<>();
            for (long text : texts) {
                holders.getOrDefault(text, new BitSet()).stream()
                        .filter(source -> !sources.get(source)
                                .key()
                                .equals(sources.get(importer).key()))
                        .forEach(source -> shared.merge(source, 1, Integer::sum));
            }
            if (shared.values().stream().anyMatch(count -> 2 * count > texts.length)) {
                copies.set(firstOfSource[importer], firstOfSource[importer] + imported(importer));
            }
        }
    }

    private long[] importedTexts(int source) {
        return Arrays.stream(textKeys, firstOfSource[source], firstOfSource[source] + imported(source))
                .distinct()
                .toArray();
    }

    private int imported(int source) {
        Summary summary = sources.get(source).summary();
        return Math.min(summary.imported(), summary.entries());
    }
}
