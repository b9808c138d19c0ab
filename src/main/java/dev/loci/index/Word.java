package dev.loci.index;

import dev.loci.model.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * A word that is worth searching for, and the terms that the index keeps of it.
 *
 * @param terms the whole word's stem, then those of its parts if it is an identifier
 */
public record Word(Span span, List<String> terms) {
    /** The words of a text, in order, without those that say nothing by themselves. */
    public static List<Word> allIn(String text) {
        var words = new ArrayList<Word>();
        for (var scanner = new WordScanner(text); scanner.next(); ) {
            words.add(new Word(scanner.span(), scanner.spelling().terms));
        }
        return words;
    }

    public static List<Span> spans(List<Word> words) {
        return words.stream().map(Word::span).toList();
    }

    public String whole() {
        return terms.getFirst();
    }

    public List<String> parts() {
        return terms.subList(1, terms.size());
    }
}
