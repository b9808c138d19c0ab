/**
 * Reads dates and lengths of time: in files ({@link dev.loci.time.Times}, {@link dev.loci.time.Lengths}), in options
 * ({@link dev.loci.time.When}) and within a question ({@link dev.loci.time.DateHint}).
 */
@NullMarked
package dev.loci.time;

import org.jspecify.annotations.NullMarked;
