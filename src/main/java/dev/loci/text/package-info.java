/** Words, word forms, sentences and shortening, the same for memories, passages, the ledger and the curator. */
@NullMarked
package dev.loci.text;

import org.jspecify.annotations.NullMarked;
