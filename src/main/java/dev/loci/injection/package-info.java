/** What hooks give to agents: the briefs that were composed ahead, the receipts, and what is muted. Hooks load this, so it is light. */
@NullMarked
package dev.loci.injection;

import org.jspecify.annotations.NullMarked;
