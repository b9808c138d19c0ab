/** What the files that clients read by themselves, such as AGENTS.md, already say. */
@NullMarked
package dev.loci.instructions;

import org.jspecify.annotations.NullMarked;
