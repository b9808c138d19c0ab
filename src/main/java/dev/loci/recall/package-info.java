/**
 * Finds the passages that answer a question, or says that there are none.
 *
 * <p>{@link dev.loci.recall.Recall} is the way in. A search narrows in three steps, each dearer per passage than the one
 * before: {@code Shortlist} looks at every passage that the filter allows, {@code Ranker} compares a few hundred word by word and reads
 * the best few dozen, and {@code Selection} picks what is shown. {@link dev.loci.recall.Signal} lists all that counts.
 */
@NullMarked
package dev.loci.recall;

import org.jspecify.annotations.NullMarked;
