package dev.loci.cli;

import dev.loci.model.LociException;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What {@code --since} and {@code --until} name. A missing end is open. */
record Period(@Nullable Instant from, @Nullable Instant to) {
    static Period parse(@Nullable String since, @Nullable String until, Clock clock) {
        Instant from =
                since == null ? null : TimeOption.parse("--since", since, clock).start();
        Instant to =
                until == null ? null : TimeOption.parse("--until", until, clock).end();
        if (from != null && to != null && !from.isBefore(to)) {
            throw LociException.usage("--since %s is later than --until %s.".formatted(since, until));
        }
        return new Period(from, to);
    }

    Instant earliest() {
        return from == null ? Instant.MIN : from;
    }

    Instant latest() {
        return to == null ? Instant.MAX : to;
    }
}
