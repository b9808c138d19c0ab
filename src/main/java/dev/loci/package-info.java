/** Starts the program, and builds the features of a home. */
@NullMarked
package dev.loci;

import org.jspecify.annotations.NullMarked;
