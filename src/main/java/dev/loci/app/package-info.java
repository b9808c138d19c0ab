/** The use cases, and the wiring behind them. Every front end calls these through {@link dev.loci.app.Loci}. */
@NullMarked
package dev.loci.app;

import org.jspecify.annotations.NullMarked;
