/**
 * The rules that hold for a project, what the person keeps repeating, the files that instruct agents, and guards.
 *
 * <p>{@link dev.loci.rules.Rulebook} is the entry. A hook uses only {@link dev.loci.rules.Sentry}, which loads nothing
 * heavy. A memory's file can propose a guard, but only {@link dev.loci.rules.Guards} says which are on.
 */
@NullMarked
package dev.loci.rules;

import org.jspecify.annotations.NullMarked;
