/** Sharing memories through a git remote. The user's own git does the transport, so that their credentials work. */
@NullMarked
package dev.loci.share;

import org.jspecify.annotations.NullMarked;
