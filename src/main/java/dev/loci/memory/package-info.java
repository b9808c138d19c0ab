/**
 * Memories: Markdown files in a git repository, which people may also edit by hand.
 *
 * <p>{@link dev.loci.memory.Memory} is what is known about one file without opening it, and a {@link
 * dev.loci.memory.Snapshot} holds all of them at one moment. {@code store} reads and changes the folder. Nothing here
 * knows the vault or the index.
 */
@NullMarked
package dev.loci.memory;

import org.jspecify.annotations.NullMarked;
