/** The commands that take conversations in. */
@NullMarked
package dev.loci.cli.capture;

import org.jspecify.annotations.NullMarked;
