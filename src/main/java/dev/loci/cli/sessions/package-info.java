/** The commands that list and open conversations. */
@NullMarked
package dev.loci.cli.sessions;

import org.jspecify.annotations.NullMarked;
