package dev.loci.cli;

import dev.loci.memory.text.Times;
import java.time.Clock;

/** The time that an option about memories names: any spelling of their files or of {@code ask}, in the user's zone. */
final class MemoryTimes {
    private MemoryTimes() {}

    /** A length such as {@code 7d} means that long ago. */
    static Times.Span parse(String option, String text, Clock clock) {
        return Times.span(text, clock.getZone())
                .or(() -> Times.length(text).map(clock.instant()::minus).map(then -> new Times.Span(then, then)))
                .orElseGet(() -> {
                    TimeOption time = TimeOption.parse(option, text, clock);
                    return new Times.Span(time.start(), time.end().minusMillis(1));
                });
    }
}
