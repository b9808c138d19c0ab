/** The files of Cline. */
@NullMarked
package dev.loci.clients.cline;

import org.jspecify.annotations.NullMarked;
