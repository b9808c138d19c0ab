/** The files of Continue. */
@NullMarked
package dev.loci.clients.continuedev;

import org.jspecify.annotations.NullMarked;
