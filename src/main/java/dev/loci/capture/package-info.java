/**
 * Moves conversations from the clients' folders into the vault, and from the vault into the index and the pages.
 *
 * <p>Each stage commits before the next begins and can tell by itself what is left to do, so work that is interrupted
 * anywhere is finished by the next sync. {@link dev.loci.capture.Capture} is the way in.
 */
@NullMarked
package dev.loci.capture;

import org.jspecify.annotations.NullMarked;
