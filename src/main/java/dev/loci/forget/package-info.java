/**
 * Takes forgotten things out of the places beside the vault, and looks for what is left.
 *
 * <p>Each step works from the tombstones alone and can be repeated, so any process can finish what a crash interrupted.
 */
@NullMarked
package dev.loci.forget;

import org.jspecify.annotations.NullMarked;
