package dev.loci.cli;

import dev.loci.model.LociException;
import java.io.IOException;
import picocli.CommandLine.Option;

/** A command or subcommand. Picocli fills its fields, and then it runs. */
abstract class LociCommand {
    static final int DONE = 0;
    static final int NOTHING_FOUND = 1;

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** Returns the exit status. */
    abstract int run(Invocation invocation) throws IOException;

    /** False for a command that touches none of the home's data, or that reports a later format in its own way. */
    boolean needsKnownFormat() {
        return true;
    }

    static int requireCount(String option, int value) {
        if (value < 0) {
            throw LociException.usage("%s cannot be negative, but is %d.".formatted(option, value));
        }
        return value;
    }
}
