package dev.loci.cli.palace;

import dev.loci.memory.Filters;
import dev.loci.memory.Memory;
import dev.loci.palace.Memories;
import dev.loci.time.When;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick memories and the moment to look at them. */
final class MemoryFilterOptions {
    @Option(names = "--kind", paramLabel = "K", split = ",", description = "Only these kinds.")
    List<String> kinds = new ArrayList<>();

    @Option(names = "--room", paramLabel = "R", description = "Only this room.")
    @Nullable
    String room;

    @Option(
            names = {"--tag", "--tags"},
            paramLabel = "A",
            split = ",",
            description = "Only with all these tags.")
    List<String> tags = new ArrayList<>();

    @Option(
            names = "--since",
            paramLabel = "WHEN",
            description = "Changed since a date, or within a length such as 7d.")
    @Nullable
    String since;

    @Option(names = "--type", paramLabel = "T", description = "semantic, episodic or procedural.")
    @Nullable
    String type;

    @Option(names = "--namespace", paramLabel = "N", description = "Such as decisions or '_episodic/*'.")
    @Nullable
    String namespace;

    @Option(names = "--title", paramLabel = "REGEX", description = "The title matches.")
    @Nullable
    String title;

    @Option(names = "--confidence", paramLabel = "RANGE", description = "Such as 0.8 (at least), '<0.5' or 0.5..0.9.")
    @Nullable
    String confidence;

    @Option(names = "--created", paramLabel = "RANGE", description = "Such as 2026-01, '>2026-01-20' or D..D.")
    @Nullable
    String created;

    @Option(names = "--modified", paramLabel = "RANGE", description = "Likewise, for the last change.")
    @Nullable
    String modified;

    @Option(names = "--as-of", paramLabel = "WHEN", description = "What was true then.")
    @Nullable
    String asOf;

    @Option(names = "--known-at", paramLabel = "WHEN", description = "What had been recorded by then.")
    @Nullable
    String knownAt;

    Predicate<Memory> filter(Clock clock) {
        List<Predicate<Memory>> filters = Stream.of(
                        Stream.of(kinds).filter(given -> !given.isEmpty()).map(Filters::kind),
                        tags.stream().map(Filters::tag),
                        Stream.ofNullable(room).map(Filters::room),
                        Stream.ofNullable(type).map(Filters::type),
                        Stream.ofNullable(namespace).map(Filters::namespace),
                        Stream.ofNullable(title).map(Filters::title),
                        Stream.ofNullable(confidence).map(Filters::confidence),
                        between("--since", since == null ? null : ">=" + since, Memory.Dates::modified, clock),
                        between("--created", created, Memory.Dates::created, clock),
                        between("--modified", modified, Memory.Dates::modified, clock))
                .flatMap(given -> given)
                .toList();
        return filters.stream().reduce(_ -> true, Predicate::and);
    }

    /** A date stands for the end of that day, so that what happened during it counts. */
    Memories.When when(Clock clock) {
        return new Memories.When(
                asOf == null ? null : When.parse("--as-of", asOf, clock).last(),
                knownAt == null
                        ? null
                        : When.parse("--known-at", knownAt, clock).last());
    }

    private static Stream<Predicate<Memory>> between(
            String option, @Nullable String range, Function<Memory.Dates, Instant> date, Clock clock) {
        return range == null
                ? Stream.empty()
                : Stream.of(Filters.time(date, range, text -> When.parse(option, text, clock)));
    }
}
