/**
 * The rules that hold for a project, what the person keeps repeating, and the block that keeps rules in AGENTS.md.
 *
 * <p>{@link dev.loci.rules.Rules} is the way in.
 */
@NullMarked
package dev.loci.rules;

import org.jspecify.annotations.NullMarked;
