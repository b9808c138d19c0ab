/** Decoding, words, word forms, languages, sentences and shortening, the same for memories, passages, the ledger and the curator. */
@NullMarked
package dev.loci.text;

import org.jspecify.annotations.NullMarked;
