/**
 * The one background process of a home. It captures what hooks announce and keeps the index warm for commands.
 *
 * <p>It starts on demand, and ends when it is idle or its home vanishes. Nothing depends on it: a command that finds it
 * missing, hung or outdated does the work itself. {@link dev.loci.worker.WorkerClient} and {@link
 * dev.loci.worker.WorkerStarter} run inside hooks, so they load little.
 */
@NullMarked
package dev.loci.worker;

import org.jspecify.annotations.NullMarked;
