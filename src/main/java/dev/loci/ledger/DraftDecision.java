package dev.loci.ledger;

import org.jspecify.annotations.Nullable;

/**
 * A decision as read from a message, before it has a place in the ledger.
 *
 * @param proposed the agent's literal words; null if the person raised it
 * @param words the person's literal words
 * @param firm false if it was hedged, or had to be inferred
 */
record DraftDecision(
        Decision.Status status, String statement, @Nullable String proposed, String words, boolean firm) {
    private static final int LONGEST_CLEAR = 170;
    private static final Cue POINTS_OUTSIDE = new Cue(
            "^(?:this|that|it|these|those|they)", "(?:this|that|it|them|these|those|like|own)\\W*$", "the above");

    /** Whether someone who was not there would know what is meant. */
    boolean isClear() {
        return firm
                && statement.length() <= LONGEST_CLEAR
                && !POINTS_OUTSIDE.isIn(statement)
                && !new Proposal.Idea(statement, "").isVague();
    }

    static DraftDecision of(Decision.Status status, Proposal.Idea idea, String words) {
        return new DraftDecision(status, idea.statement(), idea.quote(), words, !idea.isVague() && !idea.inferred());
    }
}
