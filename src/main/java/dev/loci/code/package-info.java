/**
 * Ties conversations to the code that they wrote, and tells what has become of it.
 *
 * <p>{@link dev.loci.code.Code} is the way in. {@code Origins} goes from code to conversations, and {@link dev.loci.code.CodeStates} the other way. Both compare
 * lines, since a rebase or a squash changes every commit id. The user's repository is only ever read, and only by {@code Git}.
 */
@NullMarked
package dev.loci.code;

import org.jspecify.annotations.NullMarked;
