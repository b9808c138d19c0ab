/** Makes the self-contained archive from a build. Maven's {@code release} profile runs it from source, and it is not shipped. */
@NullMarked
package dev.loci.release;

import org.jspecify.annotations.NullMarked;
