/**
 * Builds the program folder, installs it and connects the coding clients to it.
 *
 * <p>Files here belong to the user or are in use: a client's settings keep everything that is not ours, and a build is
 * never changed once something may be running from it.
 */
@NullMarked
package dev.loci.setup;

import org.jspecify.annotations.NullMarked;
