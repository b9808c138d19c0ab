/** The files of pi. */
@NullMarked
package dev.loci.clients.pi;

import org.jspecify.annotations.NullMarked;
