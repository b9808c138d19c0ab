/** Memories in from, and out to, other tools: MIF in Markdown and JSON-LD, palace folders, and Claude Code's own notes. */
@NullMarked
package dev.loci.exchange;

import org.jspecify.annotations.NullMarked;
