package dev.loci.cli.common;

import java.io.IOException;
import picocli.CommandLine.Option;

/** The {@code --yes} of commands that ask first. */
public final class Confirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    public boolean yes;

    public boolean ask(String question, Terminal terminal) throws IOException {

        return yes || terminal.confirm(question);
    }
}
