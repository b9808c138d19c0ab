package dev.loci.cli;

import dev.loci.model.LociException;
import java.io.IOException;
import picocli.CommandLine.Option;

/** The {@code --yes} of commands that change files outside Loci's home. */
final class Confirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    boolean yes;

    /** Text that happens to be piped in is not consent, so without {@code --yes} it takes a person at a terminal. */
    boolean ask(String question, Terminal terminal) throws IOException {
        if (!yes && !terminal.isInteractive()) {
            throw LociException.usage("There is no terminal to ask on, so nothing was changed. Add --yes to go ahead.");
        }
        return yes || terminal.confirm(question);
    }
}
