/** Copies all that cannot be derived again, and merges such a copy into a home. */
@NullMarked
package dev.loci.backup;

import org.jspecify.annotations.NullMarked;
