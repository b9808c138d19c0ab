/**
 * The MIF file: YAML front matter and a Markdown body.
 *
 * <p>{@link dev.loci.memory.mif.MifFile} holds one as it was written. {@link dev.loci.memory.mif.Dialects} turns any
 * of the spellings in use into the current one, which is the only one that the rest of Loci reads.
 */
@NullMarked
package dev.loci.memory.mif;

import org.jspecify.annotations.NullMarked;
