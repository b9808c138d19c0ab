/** The command line: each command parses its arguments, calls a use case and formats the result. {@code Commands} lists them. */
@NullMarked
package dev.loci.cli;

import org.jspecify.annotations.NullMarked;
