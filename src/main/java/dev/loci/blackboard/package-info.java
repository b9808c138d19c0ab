/** Short-lived notes that conversations pass to each other, in plain Markdown beside a project's memories. */
@NullMarked
package dev.loci.blackboard;

import org.jspecify.annotations.NullMarked;
