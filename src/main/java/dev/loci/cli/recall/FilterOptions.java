package dev.loci.cli.recall;

import dev.loci.cli.common.ClientOption;
import dev.loci.cli.common.PeriodOptions;
import dev.loci.index.Filter;
import dev.loci.model.Role;
import dev.loci.time.Period;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that narrow a search within its projects. */
final class FilterOptions {
    @Mixin
    ClientOption client = new ClientOption();

    @Option(
            names = "--role",
            paramLabel = "user|assistant",
            description = "Only what you said, or what the agent said.")
    @Nullable
    Role role;

    @Option(names = "--branch", paramLabel = "B", description = "Only what was said on this git branch.")
    @Nullable
    String branch;

    @Option(names = "--file", paramLabel = "PATH", description = "Only sessions that edited a file whose path ends so.")
    @Nullable
    String file;

    @Mixin
    PeriodOptions when = new PeriodOptions();

    @Option(names = "--tools", description = "Also search commands, their failures and edited paths.")
    boolean tools;

    Filter filter(Clock clock) {
        Period period = when.period(clock);
        return new Filter(null, client.id(), role, branch, file, period.from(), period.to(), tools);
    }
}
