/** The commands {@code restore} and {@code resume}. */
@NullMarked
package dev.loci.cli.restore;

import org.jspecify.annotations.NullMarked;
