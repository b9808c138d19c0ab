/** The commands {@code why}, {@code fix} and {@code how}. */
@NullMarked
package dev.loci.cli.code;

import org.jspecify.annotations.NullMarked;
