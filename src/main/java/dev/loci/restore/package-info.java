/**
 * Puts originals back where their client looks for them.
 *
 * <p>A file that is there already is never replaced. All that differs between clients is behind {@code ClientLayout}.
 */
@NullMarked
package dev.loci.restore;

import org.jspecify.annotations.NullMarked;
