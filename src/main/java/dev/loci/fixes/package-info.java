/**
 * What worked and what did not: the errors that commands ran into, what fixed them, and the commands that pass.
 *
 * <p>{@link dev.loci.fixes.Fixes} is the way in. Nothing here trusts what an agent said: a fix counts only when the command
 * that failed was run again and passed.
 */
@NullMarked
package dev.loci.fixes;

import org.jspecify.annotations.NullMarked;
