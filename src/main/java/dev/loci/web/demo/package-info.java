/** A throw-away home with fictional conversations, which go through the same import as real ones. */
@NullMarked
package dev.loci.web.demo;

import org.jspecify.annotations.NullMarked;
