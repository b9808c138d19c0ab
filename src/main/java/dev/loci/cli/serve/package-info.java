/** The commands that keep running: the app, the MCP server and the worker. */
@NullMarked
package dev.loci.cli.serve;

import org.jspecify.annotations.NullMarked;
