/** The files of OpenCode. */
@NullMarked
package dev.loci.clients.opencode;

import org.jspecify.annotations.NullMarked;
