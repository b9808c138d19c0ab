/** Where things are, and what the user has chosen and approved. */
@NullMarked
package dev.loci.home;

import org.jspecify.annotations.NullMarked;
