/** Finds the passages that answer a question, or says that there are none. */
@NullMarked
package dev.loci.recall;

import org.jspecify.annotations.NullMarked;
