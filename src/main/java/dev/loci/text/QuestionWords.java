package dev.loci.text;

import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The words of a question, as they are to be looked for. */
public final class QuestionWords {
    private QuestionWords() {}

    /** In order, without fillers. A few keywords show no language, so each has its stem in every language that it could be. */
    public static List<Word> of(String question) {
        var scanned = new ScannedText(question);
        List<Language> shown = scanned.latinLanguages();
        boolean english = shown.isEmpty() && scanned.language().equals(Optional.of(Language.ENGLISH));
        var words = new ArrayList<Word>();
        var grammar = new ArrayList<Word>();
        for (int at = 0, covered = 0; at < scanned.spellings.size(); at++) {
            Spelling spelling = scanned.spellings.get(at);
            Span span = scanned.span(at);
            if (spelling.saysSomethingIn(shown) && span.end() > covered) {
                (spelling.script == UnicodeScript.HIRAGANA ? grammar : words)
                        .add(word(span, spelling, shown, english ? List.of() : Spelling.LATIN_LANGUAGES));
                covered = span.end();
            }
        }
        return words.isEmpty() ? grammar : words;
    }

    /**
     * The words as the texts that are searched would cut them. A compound that they lack becomes the two words that they
     * have, and a pair of characters that only spans the gap between two of their words is left out.
     *
     * @param known whether the texts have a term
     */
    public static List<Word> fitted(String question, List<Word> words, Predicate<String> known) {
        var covered = new BitSet();
        var unknown = new HashSet<Word>();
        for (Word word : words) {
            boolean doubtful =
                    !word.asking() && (isUnspaced(word) || !word.forms().isEmpty());
            if (doubtful && word.alternatives().stream().noneMatch(known)) {
                unknown.add(word);
            } else {
                covered.set(word.span().start(), word.span().end());
            }
        }
        // A pair that touches no known word stays whole, and its neighbours need not repeat its characters.
        List<Word> whole = unknown.stream()
                .filter(word -> isUnspaced(word)
                        && covered.get(word.span().start(), word.span().end()).isEmpty())
                .toList();
        for (Word word : whole) {
            unknown.remove(word);
            covered.set(word.span().start(), word.span().end());
        }
        var fitted = new ArrayList<Word>();
        for (Word word : words) {
            if (!unknown.contains(word)) {
                fitted.add(word);
            } else if (isUnspaced(word)) {
                uncovered(question, word.span(), covered).ifPresent(fitted::add);
            } else {
                fitted.addAll(halves(question, word, known));
            }
        }
        return fitted;
    }

    private static Optional<Word> uncovered(String question, Span pair, BitSet covered) {
        int start = covered.nextClearBit(pair.start());
        int end = covered.previousClearBit(pair.end() - 1) + 1;
        return start < end ? Optional.of(part(question, new Span(start, end), List.of())) : Optional.empty();
    }

    /** Of the ways to cut it into two known words, the most even. */
    private static List<Word> halves(String question, Word word, Predicate<String> known) {
        Span span = word.span();
        return Spelling.LATIN_LANGUAGES.stream()
                .flatMap(language -> Stems.joints(language, span.of(question)).stream()
                        .sorted(Comparator.comparingInt(joint -> Math.abs(2 * joint - span.length())))
                        .map(joint -> List.of(
                                part(question, new Span(span.start(), span.start() + joint), List.of(language)),
                                part(question, new Span(span.start() + joint, span.end()), List.of(language)))))
                .filter(halves ->
                        halves.stream().allMatch(half -> half.forms().stream().anyMatch(known)))
                .findFirst()
                .orElse(List.of(word));
    }

    private static Word part(String question, Span span, List<Language> possible) {
        return word(span, new Spelling(span.of(question)), List.of(), possible);
    }

    private static Word word(Span span, Spelling spelling, List<Language> shown, List<Language> possible) {
        String word = spelling.lowerCase;
        boolean asking = (spelling.script == UnicodeScript.LATIN ? shown : Language.ALL)
                .stream()
                        .anyMatch(
                                language -> language.isWrittenIn(spelling.script) && Lexicon.isAsking(language, word));
        boolean simple = spelling.terms.isEmpty() || ScannedText.isUnspaced(word.codePointAt(0));
        List<String> forms = spelling.isLatinProse()
                ? possible.stream()
                        .map(language -> Stems.labelled(language, word))
                        .toList()
                : List.of();
        return new Word(
                span, simple ? word : spelling.terms.getFirst(), simple ? List.of() : spelling.parts(), forms, asking);
    }

    private static boolean isUnspaced(Word word) {
        return ScannedText.isUnspaced(word.whole().codePointAt(0));
    }
}
