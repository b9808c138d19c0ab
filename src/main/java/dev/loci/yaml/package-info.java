/** YAML as people write it, with the lines of its values and comments that survive an edit. */
@NullMarked
package dev.loci.yaml;

import org.jspecify.annotations.NullMarked;
