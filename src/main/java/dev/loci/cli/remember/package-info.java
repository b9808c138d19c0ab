/** The commands that change memories. */
@NullMarked
package dev.loci.cli.remember;

import org.jspecify.annotations.NullMarked;
