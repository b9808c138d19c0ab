/** The files of Cursor's agent. */
@NullMarked
package dev.loci.clients.cursor;

import org.jspecify.annotations.NullMarked;
