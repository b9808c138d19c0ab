/** The files of Aider. */
@NullMarked
package dev.loci.clients.aider;

import org.jspecify.annotations.NullMarked;
