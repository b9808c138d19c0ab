/** The files of Gemini CLI. */
@NullMarked
package dev.loci.clients.gemini;

import org.jspecify.annotations.NullMarked;
