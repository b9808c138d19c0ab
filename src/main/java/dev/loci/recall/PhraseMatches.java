package dev.loci.recall;

import dev.loci.index.Occurrences;
import dev.loci.index.PassageLoader;
import dev.loci.text.Word;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The passages that hold a question's quoted phrases. The index keeps no positions, which makes imports much quicker, so
 * passages that have a phrase's words are read to see whether they stand in a row.
 */
final class PhraseMatches {
    /** How many passages are read for a phrase that is only a hint. */
    private static final int MOST_READ = 500;

    private final Map<Integer, Integer> held = new HashMap<>();
    private final int phrases;

    PhraseMatches(Query query, Keywords keywords, PassageLoader reading) throws IOException {
        phrases = query.phrases().size();
        for (Phrase phrase : query.phrases()) {
            BitSet likely = likely(phrase, keywords);
            if (!query.exact() && likely.cardinality() > MOST_READ) {
                continue;
            }
            for (int passage = likely.nextSetBit(0); passage >= 0; passage = likely.nextSetBit(passage + 1)) {
                PassageLoader.Excerpt excerpt = reading.of(passage);
                if (phrase.beginningIn(excerpt.whole(), excerpt.span()).isPresent()) {
                    held.merge(passage, 1, Integer::sum);
                }
            }
        }
    }

    /** A phrase may run on into the next passage, so that one's words count too. */
    private static BitSet likely(Phrase phrase, Keywords keywords) {
        var likely = new BitSet();
        for (int passage : keywords.passages) {
            likely.set(passage);
        }
        for (Word word : phrase.words) {
            Occurrences term = keywords.terms().get(word.whole());
            if (term != null) {
                var holders = new BitSet();
                for (int at = 0; at < term.size(); at++) {
                    holders.set(Math.max(0, term.passage(at) - 1), term.passage(at) + 1);
                }
                likely.and(holders);
            }
        }
        return likely;
    }

    /** The share of the phrases that a passage holds. */
    float share(int passage) {
        return held.isEmpty() ? 0 : (float) held.getOrDefault(passage, 0) / phrases;
    }
}
