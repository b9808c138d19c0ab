/**
 * The searchable copy of what readers found, in Lucene. It can be deleted at any time and built again from the vault.
 *
 * <p>Documents depend on one file's bytes alone: a passage for each piece of an entry, and one {@link dev.loci.index.Source}
 * for each file. All that spans files (which session and project an entry belongs to, whether it is a fork's copy or was
 * rewound) is worked out when a {@link dev.loci.index.View} opens. So a parent that arrives late, a rewind or a renamed
 * project rewrites nothing, and the order of imports cannot change an answer.
 */
@NullMarked
package dev.loci.index;

import org.jspecify.annotations.NullMarked;
