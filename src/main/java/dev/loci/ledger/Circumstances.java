package dev.loci.ledger;

import java.util.Map;

/**
 * All that a ledger depends on besides its conversations.
 *
 * @param suggesting false if the person wants no suggestions
 */
record Circumstances(Map<String, Review> reviews, Memorised memorised, boolean knowsMemories, boolean suggesting) {
    /** As if nobody had reviewed or remembered anything. */
    static final Circumstances NONE = new Circumstances(Map.of(), Memorised.NOTHING, false, true);
    /** A review is filed under the entry's id or, if all that was known of the entry was its memory, under that. */
    Decision reviewed(Decision entry) {
        Review review = reviews.isEmpty()
                ? null
                : reviews.getOrDefault(entry.id(), reviews.get(Memorised.memoryIdOf(entry.id())));
        return review == null ? entry : entry.reviewed(review);
    }
}
