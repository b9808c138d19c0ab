/** The files of GitHub Copilot CLI. */
@NullMarked
package dev.loci.clients.copilot;

import org.jspecify.annotations.NullMarked;
