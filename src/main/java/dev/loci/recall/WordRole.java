package dev.loci.recall;

import dev.loci.text.Word;
import java.util.regex.Pattern;

/** What a word does in a question, which decides how much an answer may do without it. */
enum WordRole {
    /** An asking word, a date or a number. An answer need not repeat it. */
    FRAME(0.2f, 0),
    /** What was done, or how. People seldom put that in the words of the time. */
    ACTION(0.5f, 0),
    /** An ordinary noun, for which a synonym will do. */
    THING(1, 6),
    /** A product, a person or an identifier, for which nothing else will do. */
    NAME(1, 12);

    private static final Pattern INFLECTED = Pattern.compile("(?i).{2,}(?:ed|ing|ly)");
    private static final Pattern AFTER_PRONOUN = Pattern.compile("(?i)\\b(?:we|i|you)\\s+(?:\\w+ly\\s+)?$");
    private static final Pattern MID_SENTENCE = Pattern.compile("[^.?!:\\s]\\s*$");
    private static final Pattern IN_LOWER_CASE = Pattern.compile("(?<!\\p{L})\\p{Ll}");

    final float weight;

    /** A question with more subjects is told in the asker's own words, or is a pasted log, and may have strays. */
    private final int mostSubjects;

    WordRole(float weight, int mostSubjects) {
        this.weight = weight;
        this.mostSubjects = mostSubjects;
    }

    static WordRole of(Word word, Query query) {
        String written = query.written(word);
        String before = query.text().substring(0, word.span().start());
        if (!query.isSubject(word) || written.chars().allMatch(Character::isDigit)) {
            return FRAME;
        }
        boolean capitalised = written.chars().anyMatch(Character::isUpperCase)
                && MID_SENTENCE.matcher(before).find()
                && IN_LOWER_CASE.matcher(query.text()).find();
        if (capitalised || word.parts().size() > 1) {
            return NAME;
        }
        return INFLECTED.matcher(written).matches()
                        || AFTER_PRONOUN.matcher(before).find()
                ? ACTION
                : THING;
    }

    /** Whether a question with that many subjects is about this word, so that a history without it has no answer. */
    boolean isKeyAmong(long subjects) {
        return this != FRAME && subjects <= mostSubjects;
    }

    /** Whether it is so central that a conversation without it has none. */
    boolean isCentralAmong(long subjects) {
        return isKeyAmong(2 * subjects);
    }
}
