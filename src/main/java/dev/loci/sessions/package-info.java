/** Lists, opens, counts and exports the stored conversations, and their projects. */
@NullMarked
package dev.loci.sessions;

import org.jspecify.annotations.NullMarked;
