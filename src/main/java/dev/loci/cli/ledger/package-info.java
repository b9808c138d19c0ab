/** The commands {@code decisions} and {@code distil}. */
@NullMarked
package dev.loci.cli.ledger;

import org.jspecify.annotations.NullMarked;
