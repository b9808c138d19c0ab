/** The commands {@code backup} and {@code check}. */
@NullMarked
package dev.loci.cli.backup;

import org.jspecify.annotations.NullMarked;
