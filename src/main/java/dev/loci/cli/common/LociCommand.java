package dev.loci.cli.common;

import dev.loci.model.LociException;
import java.io.IOException;
import picocli.CommandLine.Option;

/** A command or subcommand. Picocli fills its fields, and then it runs. */
public abstract class LociCommand {
    public static final int DONE = 0;
    public static final int NOTHING_FOUND = 1;

    @Option(names = "--json", description = "Print the result as JSON.")
    public boolean json;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    /** Returns the exit status. */
    public abstract int run(Invocation invocation) throws IOException;

    /** False for a command that touches none of the home's data, or that reports a later format in its own way. */
    public boolean needsKnownFormat() {
        return true;
    }

    public static int requireCount(String option, int value) {
        if (value < 0) {
            throw LociException.usage("%s cannot be negative, but is %d.".formatted(option, value));
        }
        return value;
    }
}
