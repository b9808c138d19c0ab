package dev.loci.recall;

import dev.loci.recall.Keywords.Keyword;
import dev.loci.text.Sentences;
import dev.loci.text.Span;
import dev.loci.text.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The places in a quote that bear on the question.
 *
 * @param matches the question's words
 * @param answering in a long quote, the sentences that most likely answer
 */
public record Highlights(List<Span> matches, List<Span> answering) {
    private static final int LONGEST = 400;

    private static final int MOST_SENTENCES = 3;

    // Fitted on the coding questions: an answer has the question's words, is a full sentence, and comes early.
    private static final double FOR_WORDS = 1.8;
    private static final double FOR_LENGTH = 0.9;
    private static final double FOR_PLACE = -1.2;

    static Highlights of(List<Span> matches) {
        return new Highlights(matches, List.of());
    }

    /** What a reader is shown as marked. */
    public List<Span> marked() {
        return answering.isEmpty() ? matches : answering;
    }

    static Highlights in(String quote, Keywords keywords) {
        List<Word> asked = Word.allIn(quote).stream()
                .filter(word -> word.terms().stream().anyMatch(keywords::isAskedFor))
                .toList();
        if (quote.length() <= LONGEST) {
            return of(Word.spans(asked));
        }
        var sentences = new ArrayList<Span>();
        for (String sentence : Sentences.of(quote)) {
            int start = quote.indexOf(
                    sentence, sentences.isEmpty() ? 0 : sentences.getLast().end());
            sentences.add(new Span(start, start + sentence.length()));
        }
        double most = sentences.stream()
                .mapToDouble(each -> share(asked, each, keywords))
                .reduce(Float.MIN_NORMAL, Math::max);
        sentences.sort(Comparator.comparingDouble(each -> -(FOR_WORDS * share(asked, each, keywords) / most
                + FOR_LENGTH * Math.log(each.length())
                + FOR_PLACE * each.start() / quote.length())));
        var marked = new ArrayList<Span>();
        int length = 0;
        for (Span sentence : sentences.subList(0, Math.min(MOST_SENTENCES, sentences.size()))) {
            length += sentence.length();
            if (length <= LONGEST) {
                marked.add(sentence);
            }
        }
        marked.sort(Comparator.comparingInt(Span::start));
        return new Highlights(Word.spans(asked), marked);
    }

    private static double share(List<Word> asked, Span part, Keywords keywords) {
        Set<String> terms = asked.stream()
                .filter(word -> part.contains(word.span()))
                .flatMap(word -> word.terms().stream())
                .collect(Collectors.toSet());
        return keywords.all.stream()
                .filter(keyword -> terms.contains(keyword.term())
                        || !Collections.disjoint(terms, keyword.word().forms()))
                .mapToDouble(Keyword::share)
                .sum();
    }
}
