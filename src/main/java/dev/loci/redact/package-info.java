/** Takes secrets out of text. Originals keep theirs; everything derived from them passes through here. */
@NullMarked
package dev.loci.redact;

import org.jspecify.annotations.NullMarked;
