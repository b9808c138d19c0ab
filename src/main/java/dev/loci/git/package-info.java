/**
 * The memories' git repository, through JGit.
 *
 * <p>Only named paths are ever committed, and only in the store's own repository. JGit is cut off from the JVM's idea
 * of the user's home; the author comes from the command's own environment.
 */
@NullMarked
package dev.loci.git;

import org.jspecify.annotations.NullMarked;
