/**
 * Keeps original files, byte for byte.
 *
 * <p>Segments reach the disk before the manifest that lists them, so a crash can leave a spare segment but never a
 * manifest with a hole. Every read checks hashes. Nothing here knows that an index exists.
 */
@NullMarked
package dev.loci.vault;

import org.jspecify.annotations.NullMarked;
