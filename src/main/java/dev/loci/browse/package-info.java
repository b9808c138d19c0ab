/** Pages and overviews of the whole store, kept between the requests of the app. */
@NullMarked
package dev.loci.browse;

import org.jspecify.annotations.NullMarked;
