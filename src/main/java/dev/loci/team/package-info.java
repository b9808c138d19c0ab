/**
 * Keeps a project's memories in a folder of its repository, where they travel with clones and branches.
 *
 * <p>The folder is written only when the person asks, and read only once they have trusted it.
 */
@NullMarked
package dev.loci.team;

import org.jspecify.annotations.NullMarked;
