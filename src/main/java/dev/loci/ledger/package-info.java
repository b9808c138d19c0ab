/**
 * The decision ledger: what an agent proposed, and what the person accepted, rejected or laid down.
 *
 * <p>{@link dev.loci.ledger.Decisions} is the way in. {@code DecisionFinder} walks one conversation, with {@code Proposal} reading the
 * agent's side and {@code Reply} the person's; {@link dev.loci.ledger.Ledger} joins a project's conversations. Only the
 * person's own words and key presses decide anything. All but the reviews can be derived again from the index.
 */
@NullMarked
package dev.loci.ledger;

import org.jspecify.annotations.NullMarked;
