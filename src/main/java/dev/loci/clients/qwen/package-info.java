/** The files of Qwen Code. */
@NullMarked
package dev.loci.clients.qwen;

import org.jspecify.annotations.NullMarked;
