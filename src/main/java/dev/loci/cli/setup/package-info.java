/** The commands that connect clients and look after the installation. */
@NullMarked
package dev.loci.cli.setup;

import org.jspecify.annotations.NullMarked;
