/**
 * Checks a tool call against the guards that the person has turned on.
 *
 * <p>A hook uses {@link dev.loci.guard.GuardCheck}, which loads nothing heavy. A memory's file can propose a guard, but only
 * {@link dev.loci.guard.Guards} says which are on.
 */
@NullMarked
package dev.loci.guard;

import org.jspecify.annotations.NullMarked;
