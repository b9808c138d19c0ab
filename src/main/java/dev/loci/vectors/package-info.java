/** Gives indexed passages their vectors, in the background or while someone waits. */
@NullMarked
package dev.loci.vectors;

import org.jspecify.annotations.NullMarked;
