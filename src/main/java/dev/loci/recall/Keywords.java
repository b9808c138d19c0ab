package dev.loci.recall;

import dev.loci.index.Corpus;
import dev.loci.index.Occurrences;
import dev.loci.index.Timeline;
import dev.loci.text.Word;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A question's words, and where a corpus holds them. Rarity is measured within the corpus. */
final class Keywords {
    /** Of a longer question, only the rarest words that the corpus knows are kept. */
    private static final int MOST_WORDS = 32;

    private static final int SHORTEST_SWAPPED = 5;

    /** BM25's k1 and b. Passages are short, so a second mention says little more than the first. */
    private static final float SATURATION = 0.6f;

    private static final float LENGTH_EFFECT = 0.4f;

    /** Below about a sentence, being shorter does not make a text more to the point. */
    static final int SHORTEST = 80;

    /** What an identifier's parts are worth where the identifier itself is not. */
    private static final float BY_PARTS = 0.7f;

    /**
     * One word of the question.
     *
     * @param term what is looked for: the word's own term, or the one that it is a slip for
     * @param share its part of the question, by rarity; all shares add up to 1
     */
    record Keyword(Word word, String term, Occurrences whole, List<Occurrences> parts, float share) {}

    final List<Keyword> all = new ArrayList<>();
    final int[] passages;
    final long[] sessionLengths;

    private final Corpus corpus;
    private final Timeline timeline;
    private final Map<String, Occurrences> terms = new LinkedHashMap<>();
    private final float usualLength;

    Keywords(Corpus corpus, Query query) throws IOException {
        this.corpus = corpus;
        this.timeline = corpus.timeline();
        this.passages = corpus.passages();
        this.sessionLengths = corpus.sessionLengths(false);
        long characters = 1;
        for (long length : sessionLengths) {
            characters += length;
        }
        usualLength = Math.max(SHORTEST, (float) characters / Math.max(1, passages.length));
        var found = new ArrayList<Keyword>();
        for (Word word : rarest(corpus.fit(query.text(), query.words()))) {
            found.add(lookUp(word, query));
        }
        double total = found.stream().mapToDouble(Keyword::share).sum();
        for (Keyword each : found) {
            all.add(new Keyword(each.word, each.term, each.whole, each.parts, (float) (each.share / total)));
        }
    }

    private List<Word> rarest(List<Word> words) throws IOException {
        if (words.size() <= MOST_WORDS) {
            return words;
        }
        var frequencies = new LinkedHashMap<Word, Integer>();
        for (Word word : words) {
            int frequency = corpus.occurrences(word.whole()).size();
            frequencies.put(word, frequency == 0 ? Integer.MAX_VALUE : frequency);
        }
        return frequencies.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(MOST_WORDS)
                .map(Map.Entry::getKey)
                .sorted(Comparator.comparingInt(word -> word.span().start()))
                .toList();
    }

    private Keyword lookUp(Word word, Query query) throws IOException {
        String term = word.whole();
        if (!word.forms().isEmpty()) {
            terms.put(term, corpus.occurrences(word.alternatives()));
        }
        if (occurrences(term).size() == 0 && !query.exact() && query.isSubject(word)) {
            term = respell(word, query.written(word)).orElse(term);
        }
        var parts = new ArrayList<Occurrences>();
        for (String part : word.parts()) {
            parts.add(occurrences(part));
        }
        Occurrences whole = occurrences(term);
        return new Keyword(word, term, whole, parts, (float) Math.sqrt(rarity(whole.size(), passages.length)));
    }

    /** Short words that differ by a letter are mostly different words, so in those only a swap of two letters is mended. */
    private Optional<String> respell(Word word, String written) throws IOException {
        int letters = word.span().length();
        boolean identifier = word.parts().size() > 1;
        for (int at = 2; at < written.length() && letters >= SHORTEST_SWAPPED; at++) {
            String swapped = written.substring(0, at - 1)
                    + written.charAt(at)
                    + written.charAt(at - 1)
                    + written.substring(at + 1);
            for (Word other : Character.isLetter(written.charAt(at)) ? Word.allIn(swapped) : List.<Word>of()) {
                if (corpus.occurrences(other.whole()).size() > 0) {
                    return Optional.of(other.whole());
                }
            }
        }
        if (letters < (identifier ? 6 : 8)) {
            return Optional.empty();
        }
        return corpus.respell(word.whole(), letters >= (identifier ? 10 : 14) ? 2 : 1);
    }

    private Occurrences occurrences(String term) throws IOException {
        Occurrences known = terms.get(term);
        if (known == null) {
            known = corpus.occurrences(term);
            terms.put(term, known);
        }
        return known;
    }

    /** Every term that was looked for, wholes and parts. */
    Map<String, Occurrences> terms() {
        return terms;
    }

    /** BM25's inverse document frequency. */
    static double rarity(int holders, int of) {
        return Math.log(1 + (of - holders + 0.5) / (holders + 0.5));
    }

    /** How much a passage is about a word, from 0 towards 1. */
    float strength(Keyword keyword, int passage) {
        float count = keyword.whole.count(passage);
        if (count > 0) {
            return saturate(count, passage);
        }
        float sum = 0;
        for (int at = 0; at < keyword.parts.size(); at++) {
            sum += saturate(keyword.parts.get(at).count(passage), passage);
        }
        return sum == 0 ? 0 : BY_PARTS * sum / keyword.parts.size();
    }

    private float saturate(float count, int passage) {
        float length = Math.max(SHORTEST, timeline.length(passage)) / usualLength;
        return count / (count + SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * length));
    }

    /** 1 if the passage holds the word, less if it holds all of its parts, else 0. */
    static float presence(Keyword keyword, int passage) {
        if (keyword.whole.count(passage) > 0) {
            return 1;
        }
        for (Occurrences part : keyword.parts) {
            if (part.count(passage) == 0) {
                return 0;
            }
        }
        return keyword.parts.isEmpty() ? 0 : BY_PARTS;
    }

    boolean isAskedFor(String term) {
        return all.stream()
                .anyMatch(keyword -> keyword.term.equals(term)
                        || keyword.word.parts().contains(term)
                        || keyword.word.forms().contains(term));
    }

    List<Word> words() {
        return all.stream().map(Keyword::word).toList();
    }
}
