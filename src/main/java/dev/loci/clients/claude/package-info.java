/** Claude Code: {@code projects/<folder>/<session>.jsonl}, its subagents in three layouts, and their side files. */
@NullMarked
package dev.loci.clients.claude;

import org.jspecify.annotations.NullMarked;
