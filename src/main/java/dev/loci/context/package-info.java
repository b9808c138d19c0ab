/**
 * What an agent is told without asking: the brief at the start, what bears on a prompt, an edit, a plan or a failure, and the
 * handoff from the last conversation.
 *
 * <p>Hooks use {@link dev.loci.context.Occasion}, {@link dev.loci.context.ReadyBriefs} and {@link dev.loci.context.Receipts}
 * directly, so those load little.
 */
@NullMarked
package dev.loci.context;

import org.jspecify.annotations.NullMarked;
