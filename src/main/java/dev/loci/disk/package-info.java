/**
 * Durable writes, locks, hashes and the JSON dialect of our own files.
 *
 * <p>Every file is written through {@link dev.loci.disk.Publisher}, so a reader sees the old content or the new,
 * never a part.
 */
@NullMarked
package dev.loci.disk;

import org.jspecify.annotations.NullMarked;
