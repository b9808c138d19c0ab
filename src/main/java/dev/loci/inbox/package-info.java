/** Hints that hooks leave for the next sync. Losing one costs only time, since every sync also scans the approved folders. */
@NullMarked
package dev.loci.inbox;

import org.jspecify.annotations.NullMarked;
