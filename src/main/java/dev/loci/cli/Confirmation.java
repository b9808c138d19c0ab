package dev.loci.cli;

import java.io.IOException;
import picocli.CommandLine.Option;

/** The {@code --yes} of commands that ask first. */
final class Confirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    boolean yes;

    boolean ask(String question, Terminal terminal) throws IOException {

        return yes || terminal.confirm(question);
    }
}
