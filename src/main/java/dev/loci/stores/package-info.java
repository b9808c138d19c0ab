/** The stores of one home, handed to the features together. */
@NullMarked
package dev.loci.stores;

import org.jspecify.annotations.NullMarked;
