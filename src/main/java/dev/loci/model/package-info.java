/** Values that every other package shares. Nothing here touches a file. */
@NullMarked
package dev.loci.model;

import org.jspecify.annotations.NullMarked;
