package dev.loci.time;

import dev.loci.model.LociException;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What {@code --since} and {@code --until} name. A missing end is open. */
public record Period(@Nullable Instant from, @Nullable Instant to) {
    /** Both ends are included, so {@code to} is the first instant after {@code until}. */
    public static Period parse(@Nullable String since, @Nullable String until, Clock clock) {
        Instant from =
                since == null ? null : When.parse("--since", since, clock).first();
        Instant to = until == null ? null : When.parse("--until", until, clock).after();
        if (from != null && to != null && !from.isBefore(to)) {
            throw LociException.usage("--since %s is later than --until %s.".formatted(since, until));
        }
        return new Period(from, to);
    }

    public Instant earliest() {
        return from == null ? Instant.MIN : from;
    }

    public Instant latest() {
        return to == null ? Instant.MAX : to;
    }

    public boolean contains(Instant time) {
        return !time.isBefore(earliest()) && time.isBefore(latest());
    }
}
