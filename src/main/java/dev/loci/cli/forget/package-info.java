/** The commands {@code forget} and {@code exclude}. */
@NullMarked
package dev.loci.cli.forget;

import org.jspecify.annotations.NullMarked;
