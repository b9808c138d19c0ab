/** Finds damage in a home and repairs it, and says what is odd in its transcripts. */
@NullMarked
package dev.loci.check;

import org.jspecify.annotations.NullMarked;
