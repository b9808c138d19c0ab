package dev.loci.recall;

import dev.loci.index.Timeline;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Puts the agent's answer before the person's words that it answers. Those match a question best, since they are often
 * the same question, or the same pasted error.
 */
final class AnswerFirst {

    private static final Pattern ASKS = Pattern.compile("[?？](?:\\s|$)");

    private AnswerFirst() {}

    /** The passage that should come before the first of those chosen. */
    static Optional<Candidate> find(List<Candidate> chosen, List<Candidate> ranked, Ranker ranker, Lookup lookup)
            throws IOException {
        Timeline timeline = lookup.corpus().timeline();
        Query query = lookup.query();
        if (chosen.isEmpty()
                || !timeline.isPersonal(chosen.getFirst().passage)
                || query.exact()
                || query.asksForOwnWords()) {
            return Optional.empty();
        }
        Candidate said = chosen.getFirst();
        // A reply with few of the question's words only acknowledges a statement.
        Optional<Candidate> answer = ranked.stream()
                .filter(each -> !timeline.isPersonal(each.passage)
                        && timeline.prompt(each.passage) == timeline.prompt(said.passage)
                        && 3 * each.held.cardinality() >= said.held.cardinality())
                .findFirst();
        int reply = timeline.reply(said.passage);
        return answer.isEmpty()
                        && lookup.corpus().contains(reply)
                        && ASKS.matcher(lookup.reading().of(said.passage).text())
                                .find()
                ? Optional.of(ranker.candidate(reply))
                : answer;
    }
}
