/** The commands that look over memories. */
@NullMarked
package dev.loci.cli.palace;

import org.jspecify.annotations.NullMarked;
