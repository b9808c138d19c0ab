/**
 * Keeps a person's computers the same through a place that they all reach.
 *
 * <p>The place holds encrypted parcels, which are written once and may arrive late, in part or in any order. What a computer has to
 * send follows from the parcels that are there now, so one that is deleted or lost is made good by whoever has its content.
 */
@NullMarked
package dev.loci.link;

import org.jspecify.annotations.NullMarked;
