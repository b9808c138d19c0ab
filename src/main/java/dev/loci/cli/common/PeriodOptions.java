package dev.loci.cli.common;

import dev.loci.time.Period;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a stretch of time. */
public final class PeriodOptions {
    @Option(names = "--since", paramLabel = "WHEN", description = "Only from then on: 2w, yesterday, 2026-03-01.")
    @Nullable
    String since;

    @Option(names = "--until", paramLabel = "WHEN", description = "Only up to then, that day included.")
    @Nullable
    String until;

    public Period period(Clock clock) {
        return Period.parse(since, until, clock);
    }
}
