/**
 * Reads and changes the folder of memories.
 *
 * <p>Every read looks at each file's time of change and parses only those that differ from the catalog, a cache. Every
 * change happens under one lock, and reaches the files first and git second.
 */
@NullMarked
package dev.loci.memory.store;

import org.jspecify.annotations.NullMarked;
