/** The command {@code ask}. */
@NullMarked
package dev.loci.cli.recall;

import org.jspecify.annotations.NullMarked;
