package dev.loci.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A word that is worth searching for, and its terms.
 *
 * @param whole its stem, in the language that its script suggests: English for Latin letters
 * @param parts the stems of an identifier's parts
 * @param forms other terms that stand for the whole word, such as its stem in German
 * @param asking whether it only frames a question in a language other than English, as "entschieden" does
 */
public record Word(Span span, String whole, List<String> parts, List<String> forms, boolean asking) {
    /** The words of a text, in order, without those that say nothing by themselves in its language. */
    public static List<Word> allIn(String text) {
        var scanned = new ScannedText(text);
        List<Language> languages = scanned.latinLanguages();
        var words = new ArrayList<Word>();
        for (int at = 0; at < scanned.spellings.size(); at++) {
            Spelling spelling = scanned.spellings.get(at);
            if (spelling.saysSomethingIn(languages)) {
                words.add(new Word(
                        scanned.span(at),
                        spelling.terms().getFirst(),
                        spelling.parts(),
                        spelling.formsIn(languages),
                        false));
            }
        }
        return words;
    }

    public static List<Span> spans(List<Word> words) {
        return words.stream().map(Word::span).toList();
    }

    /** A text holds the word if it has any of these terms. */
    public List<String> alternatives() {
        return forms.isEmpty()
                ? List.of(whole)
                : Stream.concat(Stream.of(whole), forms.stream()).toList();
    }

    public List<String> terms() {
        return Stream.of(List.of(whole), parts, forms).flatMap(List::stream).toList();
    }
}
