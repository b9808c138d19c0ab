/**
 * What was worked on, decided, landed and left open, by day and project.
 *
 * <p>{@link dev.loci.recap.Recapping} gives the values, and {@link dev.loci.recap.RecapLines} is one wording of them. Nothing is
 * stored: a recap is read from the conversations, the ledger, the memories and git when it is wanted.
 */
@NullMarked
package dev.loci.recap;

import org.jspecify.annotations.NullMarked;
