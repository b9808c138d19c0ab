package dev.loci.ledger;

import dev.loci.index.Quote;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a sentence of the person's is about. Whoever speaks of a rule's subject again may have changed their mind, in words that no
 * pattern knows.
 *
 * @param key of the message
 * @param joinedTerms with spaces between them. There is a mention for nearly every sentence, and sets would take ten times the memory
 * @param changes whether it has a word of changing, allowing or taking back
 */
record Mention(long millis, String key, String joinedTerms, boolean changes) {
    private static final Cue CHANGE = new Cue(
            "move",
            "switch\\w*",
            "migrat\\w+",
            "replac\\w+",
            "renam\\w+",
            "instead",
            "drop\\w*",
            "forget",
            "ignore",
            "scrap",
            "no longer",
            "any ?more",
            "after all",
            "changed? my mind",
            "rule",
            "allowed",
            "fine",
            "(?:ok|okay) to",
            "you (?:can|may)",
            "feel free",
            "from now on");

    /** Nothing for a question, or for an exception that says it is one. */
    static Optional<Mention> of(String sentence, Quote message) {
        boolean asks = StatedRules.isQuestion(StatedRules.request(sentence).replace("?", ""))
                || (sentence.endsWith("?") && StatedRules.request(sentence).equals(sentence));
        Set<String> terms = Subjects.of(sentence);
        return asks || terms.isEmpty() || Reaches.FOR_A_WHILE.isIn(sentence)
                ? Optional.empty()
                : Optional.of(of(message, terms, CHANGE.isIn(sentence)));
    }

    static Mention of(Quote message, Set<String> terms, boolean changes) {
        return new Mention(message.time().toEpochMilli(), message.key(), String.join(" ", terms), changes);
    }

    List<String> terms() {
        return List.of(joinedTerms.split(" ", -1));
    }

    boolean follows(Decision entry) {
        return millis > entry.time().toEpochMilli();
    }

    boolean unsettles(Decision entry, Set<String> subject) {
        return follows(entry)
                && !key.equals(entry.evidence().key())
                && terms().stream().filter(subject::contains).count() >= leastShared(subject, changes);
    }

    /** How many of a subject's terms a sentence must have to be about it. */
    static int leastShared(Set<String> subject, boolean changes) {
        return Math.max(
                1,
                changes
                        ? Math.ceilDiv(subject.size(), 3)
                        : Math.max(Math.min(2, subject.size()), Math.ceilDiv(subject.size(), 2)));
    }
}
