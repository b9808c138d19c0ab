/** What every command has: its invocation, the terminal, and the options and wording that many share. */
@NullMarked
package dev.loci.cli.common;

import org.jspecify.annotations.NullMarked;
