/** Lists and shows memories, as of now or of another time. Nothing here makes a commit. */
@NullMarked
package dev.loci.palace;

import org.jspecify.annotations.NullMarked;
