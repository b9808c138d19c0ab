/**
 * What runs inside a client's hook, while the agent waits.
 *
 * <p>It leaves a hint and wakes the worker, so its time does not depend on the transcript. It never fails, prints nothing but
 * its JSON, and loads no index, model or command-line library.
 */
@NullMarked
package dev.loci.hook;

import org.jspecify.annotations.NullMarked;
