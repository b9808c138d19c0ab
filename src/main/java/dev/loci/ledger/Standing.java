package dev.loci.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.loci.index.Quote;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.text.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What became of a quoted passage. Its JSON is a promise to scripts.
 *
 * @param decisions the entries of the ledger that the label rests on
 */
public record Standing(@JsonProperty("standing") Label label, List<Brief> decisions) {
    public static final Standing NONE = new Standing(Label.NONE, List.of());

    /** One word for a passage. */
    public enum Label {
        /** Neither a suggestion nor a decision. */
        NONE,
        PROPOSED,
        ACCEPTED,
        REJECTED,
        STATED,
        /** One part was accepted and another rejected. */
        SPLIT,
        SUPERSEDED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** An entry without its evidence. */
    public record Brief(
            String id,
            Decision.Status status,
            Decision.Reach reach,
            String statement,
            @Nullable String supersededBy,
            boolean dismissed) {}

    /** A yes to a message's closing offer says nothing of the rest of it, so only entries that quote the same words count.
     *
     * @param memoriesEnded whether all that was remembered from the message has been replaced or put away
     */
    static Standing of(Entry entry, String quote, List<Decision> atEntry, boolean memoriesEnded) {
        String key = Quote.keyOf(entry);
        List<Decision> shown = atEntry.stream()
                .filter(decision -> decision.basis() != Decision.Basis.WORDS
                        || Stream.of(decision.proposal(), decision.reply())
                                .anyMatch(words ->
                                        words != null && words.key().equals(key) && overlap(words.quote(), quote)))
                .toList();
        if (shown.isEmpty() && memoriesEnded) {
            return new Standing(Label.SUPERSEDED, List.of());
        }
        if (shown.isEmpty()) {
            boolean suggests = entry.body() instanceof Body.Message message
                    && message.role() == Role.ASSISTANT
                    && (message.form() == Body.Form.PLAN || !Proposal.in(quote).isEmpty());
            return suggests ? new Standing(Label.PROPOSED, List.of()) : NONE;
        }
        return new Standing(
                label(shown),
                shown.reversed().stream()
                        .map(decision -> new Brief(
                                decision.id(),
                                decision.status(),
                                decision.reach(),
                                decision.statement(),
                                decision.supersededBy(),
                                decision.review() == Review.Verdict.DISMISSED))
                        .toList());
    }

    /** On one line, with what was decided, since a passage can hold more than that. */
    public String inWords() {
        return label == Label.PROPOSED
                ? "only proposed"
                : label == Label.SUPERSEDED && decisions.isEmpty()
                        ? "since replaced"
                        : decisions.stream().map(Standing::inWords).collect(Collectors.joining("; "));
    }

    private static String inWords(Brief decision) {
        String limit = decision.dismissed()
                ? ", since dismissed"
                : decision.supersededBy() != null
                        ? ", since replaced"
                        : decision.reach() == Decision.Reach.ONCE ? " for that once" : "";
        return decision.status() + limit + ": " + Texts.oneLine(decision.statement(), 100);
    }

    private static Label label(List<Decision> shown) {
        Set<Decision.Status> statuses = shown.stream()
                .filter(decision -> decision.supersededBy() == null && decision.review() != Review.Verdict.DISMISSED)
                .map(Decision::status)
                .collect(Collectors.toSet());
        if (statuses.contains(Decision.Status.REJECTED)) {
            return statuses.contains(Decision.Status.ACCEPTED) ? Label.SPLIT : Label.REJECTED;
        }
        if (statuses.contains(Decision.Status.ACCEPTED)) {
            return Label.ACCEPTED;
        }
        return statuses.isEmpty()
                ? Label.SUPERSEDED
                : statuses.contains(Decision.Status.STATED) ? Label.STATED : Label.PROPOSED;
    }

    private static boolean overlap(String one, String other) {
        return one.contains(other) || other.contains(one);
    }
}
