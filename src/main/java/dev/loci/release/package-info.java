/** Makes the self-contained archive and the Debian package from a build. Only Maven's {@code release} profile runs it. */
@NullMarked
package dev.loci.release;

import org.jspecify.annotations.NullMarked;
