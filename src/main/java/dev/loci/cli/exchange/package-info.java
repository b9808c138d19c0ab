/** The commands that move memories in and out. */
@NullMarked
package dev.loci.cli.exchange;

import org.jspecify.annotations.NullMarked;
