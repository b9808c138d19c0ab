/**
 * What an agent is told without asking: the brief at the start, and what bears on a prompt, an edit, a plan or a failure.
 *
 * <p>{@link dev.loci.context.Briefing} is the way in.
 */
@NullMarked
package dev.loci.context;

import org.jspecify.annotations.NullMarked;
