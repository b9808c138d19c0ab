/**
 * Has a model of the user's choice write an answer from passages that a search found.
 *
 * <p>Only redacted text is sent, only to the configured address, and to another computer only with consent. Whatever the
 * model does, the passages are still the result.
 */
@NullMarked
package dev.loci.answer;

import org.jspecify.annotations.NullMarked;
