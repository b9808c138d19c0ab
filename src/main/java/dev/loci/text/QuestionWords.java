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
        var fitted = new ArrayList<Word>();
        for (Word word : words) {
            if (!unknown.contains(word)) {
                fitted.add(word);
            } else if (isUnspaced(word)) {
                fitted.addAll(uncovered(question, word.span(), covered, words));
            } else {
                fitted.addAll(halves(question, word, known));
            }
        }
        return fitted;
    }

    /** Whether a text holds all the words of these. */
    public static Predicate<Terms> allHeld(String text) {
        List<Word> words = of(text);
        boolean cutByEach = words.stream().anyMatch(QuestionWords::isUnspaced);
        return terms ->
                (cutByEach ? fitted(text, words, terms::has) : words).stream().allMatch(terms::hold);
    }

    /** The words of the unknown stretch that begins in this pair, which then counts as covered. */
    private static List<Word> uncovered(String question, Span pair, BitSet covered, List<Word> words) {
        int start = covered.nextClearBit(pair.start());
        int end = pair.end();
        for (Word next : words) {
            end = next.span().start() < end ? Math.max(end, next.span().end()) : end;
        }
        int until = covered.nextSetBit(start) < 0 ? end : Math.min(end, covered.nextSetBit(start));
        if (start >= pair.end()) {
            return List.of();
        }
        covered.set(start, until);
        if (ScannedText.scriptOf(question.codePointAt(start)) != UnicodeScript.HAN
                && ScannedText.scriptOf(question.codePointAt(start)) != UnicodeScript.HANGUL) {
            // These scripts spell, so one character says nothing.
            var span = new Span(until - start < 2 ? pair.start() : start, Math.max(until, pair.end()));
            return List.of(part(question, span, List.of()));
        }
        // Most words are two characters. Where one is left over, a particle or a short verb is the likeliest.
        var pieces = new ArrayList<Word>();
        for (int at = start; at < until; at = pieces.getLast().span().end()) {
            int left = question.codePointCount(at, until);
            Word single = part(question, new Span(at, question.offsetByCodePoints(at, 1)), List.of());
            pieces.add(
                    left == 1 || (left % 2 == 1 && single.asking())
                            ? single
                            : part(question, new Span(at, question.offsetByCodePoints(at, 2)), List.of()));
        }
        return pieces;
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
        boolean simple = spelling.terms().isEmpty() || ScannedText.isUnspaced(word.codePointAt(0));
        List<String> forms = spelling.isLatinProse()
                ? possible.stream()
                        .map(language -> Stems.labelled(language, word))
                        .toList()
                : List.of();
        return new Word(
                span,
                simple ? word : spelling.terms().getFirst(),
                simple ? List.of() : spelling.parts(),
                forms,
                asking);
    }

    private static boolean isUnspaced(Word word) {
        return ScannedText.isUnspaced(word.whole().codePointAt(0));
    }
}
