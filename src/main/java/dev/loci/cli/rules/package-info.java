/** The command {@code rules}. */
@NullMarked
package dev.loci.cli.rules;

import org.jspecify.annotations.NullMarked;
