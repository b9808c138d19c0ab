package dev.loci.clients;

import dev.loci.time.Times;
import java.time.Instant;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Reads records' times. */
final class Timestamps {

    private Timestamps() {}

    /** Milliseconds since 1970, from ISO 8601 or from a count of seconds or milliseconds. Without an offset, UTC is meant. */
    static Optional<Long> parse(JsonNode value) {
        Optional<Instant> time = value.isNumber()
                ? Optional.of(Times.sinceEpoch(value.doubleValue()))
                : value.isString() ? Times.instant(value.stringValue()) : Optional.empty();
        return time.filter(Times::isPlausible).map(Instant::toEpochMilli);
    }
}
