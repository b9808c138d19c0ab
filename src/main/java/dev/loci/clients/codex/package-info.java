/** Codex: {@code rollout-*.jsonl} in its bare, legacy and paginated generations, plain or compressed. */
@NullMarked
package dev.loci.clients.codex;

import org.jspecify.annotations.NullMarked;
