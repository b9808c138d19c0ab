/** Where a conversation left its work, derived from what is stored whenever it is wanted. */
@NullMarked
package dev.loci.handoff;

import org.jspecify.annotations.NullMarked;
