package dev.loci.decisions;

import org.jspecify.annotations.Nullable;

/**
 * A decision as read from a message, before it has a place in the ledger.
 *
 * @param proposed the agent's literal words; null if the person raised it
 * @param words the person's literal words
 * @param firm false if it was hedged, or had to be inferred
 */
record Finding(
        Decision.Status status, String statement, @Nullable String proposed, String words, boolean firm) {
    static Finding of(Decision.Status status, Proposal.Idea idea, String words) {
        return new Finding(status, idea.statement(), idea.quote(), words, !idea.isVague());
    }
}
