/** Making, changing, archiving and deleting memories. A list of {@link dev.loci.memory.edit.Change}s says what to do. */
@NullMarked
package dev.loci.memory.edit;

import org.jspecify.annotations.NullMarked;
