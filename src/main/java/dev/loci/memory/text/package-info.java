/** Text files and YAML as people save them: any common encoding, any line ending, comments that must survive. */
@NullMarked
package dev.loci.memory.text;

import org.jspecify.annotations.NullMarked;
