/** The files of VS Code's chat. */
@NullMarked
package dev.loci.clients.vscode;

import org.jspecify.annotations.NullMarked;
