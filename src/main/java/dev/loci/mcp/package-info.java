/**
 * Offers Loci's use cases to agents over the Model Context Protocol.
 *
 * <p>Every open client runs a server of its own, so a server only speaks the protocol and hands each call to the worker.
 * Whatever a tool recalls is redacted, cited and marked as data.
 */
@NullMarked
package dev.loci.mcp;

import org.jspecify.annotations.NullMarked;
