/**
 * Stores and changes memories, and checks what agents claim.
 *
 * <p>{@link dev.loci.remember.Remembering} is the way in. {@link dev.loci.remember.Citing} ties a memory to the words behind it.
 */
@NullMarked
package dev.loci.remember;

import org.jspecify.annotations.NullMarked;
