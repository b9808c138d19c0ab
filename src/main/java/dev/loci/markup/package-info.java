/**
 * Turns what people and agents wrote into HTML.
 *
 * <p>Whatever the text holds, the result runs no script and loads nothing: it is safe to put into a page as it is.
 */
@NullMarked
package dev.loci.markup;

import org.jspecify.annotations.NullMarked;
