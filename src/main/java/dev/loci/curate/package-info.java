/**
 * Keeps memories worth trusting: finds duplicates, contradictions and what has gone stale, and mends it when told to.
 *
 * <p>Memories are compared only with the few that share their rarest words, so the work grows with their number and
 * not with its square.
 */
@NullMarked
package dev.loci.curate;

import org.jspecify.annotations.NullMarked;
