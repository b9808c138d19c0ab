package dev.loci.clients;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Reads records' times. */
final class Timestamps {
    private static final long YEAR_10000 = 253_402_300_800_000L;

    private Timestamps() {}

    /** Milliseconds since 1970, from ISO 8601 or from a count of seconds or milliseconds. Without an offset, UTC is meant. */
    static Optional<Long> parse(JsonNode value) {
        try {
            if (value.isNumber()) {
                double number = value.doubleValue();
                return plausible((long) (number < 1e11 ? number * 1000 : number));
            }
            return value.isString() ? plausible(parse(value.stringValue())) : Optional.empty();
        } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
            return Optional.empty();
        }
    }

    private static long parse(String text) {
        // Nearly every record has this one shape, and the general parser would take a tenth of an import's time.
        if (text.length() == 24 && text.charAt(10) == 'T' && text.charAt(19) == '.' && text.charAt(23) == 'Z') {
            return LocalDateTime.of(
                                            digits(text, 0, 4),
                                            digits(text, 5, 7),
                                            digits(text, 8, 10),
                                            digits(text, 11, 13),
                                            digits(text, 14, 16),
                                            digits(text, 17, 19))
                                    .toEpochSecond(ZoneOffset.UTC)
                            * 1000
                    + digits(text, 20, 23);
        }
        var parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                text.strip().replace(' ', 'T').replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2"),
                OffsetDateTime::from,
                LocalDateTime::from);
        return Instant.from(parsed instanceof LocalDateTime local ? local.atOffset(ZoneOffset.UTC) : parsed)
                .toEpochMilli();
    }

    private static int digits(String text, int from, int until) {
        return Integer.parseInt(text, from, until, 10);
    }

    private static Optional<Long> plausible(long millis) {
        return millis > 0 && millis < YEAR_10000 ? Optional.of(millis) : Optional.empty();
    }
}
