package dev.loci.recall;

import dev.loci.text.QuestionWords;
import dev.loci.text.Sentences;
import dev.loci.text.Span;
import dev.loci.text.Texts;
import dev.loci.text.Word;
import dev.loci.time.DateHint;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a question's text asks for. There is no query syntax to get wrong: all but a pair of double quotes is text.
 *
 * @param words each once, in order
 * @param asksForOwnWords whether what the person said themselves is wanted, as in "what did I object to?"
 * @param exact whether the question is quoted phrases and nothing else, which every hit must then hold
 *
 */
record Query(
        String text, List<Word> words, List<Phrase> phrases, boolean exact, DateHint dates, boolean asksForOwnWords) {
    /** A pasted log says what it is about long before this. */
    private static final int LONGEST = 2000;

    private static final Pattern QUOTED = Pattern.compile("[\"“]([^\"“”]*)[\"”]");
    private static final Pattern OWN_WORDS =
            Pattern.compile("(?i)\\b(?:(?:did|do|am|was|have|had)(?:n.t)? i|(?:is|are|was|were|to) my)\\b(?![./]\\w)");
    private static final Pattern DO = Pattern.compile("(?i)\\W*do\\b");

    /** Words with which people ask about the past. An answer need not repeat them. */
    private static final Set<String> ASKING =
            Word.allIn("""
                    actually agree approach ask call cause change chat choose conclusion conversation decide discuss
                    earlier end ever explain find finally fix get give go happen idea instead issue keep kind know last
                    leave like make many mean mention much need often originally pick please prefer previous problem put rather rationale
                    really reason recall recently reject remember remind resolve right say set settle solve status still
                    suggest take talk tell thing think time try turn type use versus vs want way whether wonder work
                    wrong""").stream().map(Word::whole).collect(Collectors.toUnmodifiableSet());

    static Query of(String question, Clock clock) {
        String text = Texts.start(question, LONGEST);
        List<Phrase> phrases = QUOTED.matcher(text)
                .results()
                .map(quoted -> quoted.group(1))
                .filter(phrase -> !phrase.isBlank())
                .map(Phrase::new)
                .toList();
        var seen = new HashSet<String>();
        var words = new ArrayList<>(QuestionWords.of(text));
        words.removeIf(word -> !seen.add(word.whole()));
        return new Query(
                text,
                words,
                phrases,
                !phrases.isEmpty() && QUOTED.matcher(text).replaceAll("").isBlank(),
                new DateHint(text, clock),
                OWN_WORDS.matcher(text).find());
    }

    /** Whether the word names what is asked about, as opposed to framing the question or giving a date. */
    boolean isSubject(Word word) {
        return !word.asking() && !ASKING.contains(word.whole()) && !dates.covers(word.span());
    }

    /** What a quote must show of a passage: all of it, unless a quoted phrase runs on beyond its end. */
    Span focus(String message, Span passage) {
        return phrases.stream()
                .flatMap(phrase -> phrase.beginningIn(message, passage).stream())
                .filter(found -> found.end() > passage.end())
                .findFirst()
                .orElse(passage);
    }

    /** As opposed to keywords or a pasted error. Nobody gives a search orders, so here any "do" asks. */
    boolean isQuestion() {
        return Sentences.isQuestion(text) || DO.matcher(text).lookingAt();
    }

    String written(Word word) {
        return word.span().of(text);
    }

    boolean hasSubject() {
        return words.stream().anyMatch(this::isSubject);
    }
}
