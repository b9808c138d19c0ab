/** The commands {@code context}, {@code handoff} and {@code recap}. */
@NullMarked
package dev.loci.cli.context;

import org.jspecify.annotations.NullMarked;
