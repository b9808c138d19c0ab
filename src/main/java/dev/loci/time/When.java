package dev.loci.time;

import dev.loci.model.LociException;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Year;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The time that a person gives to an option or a field, in their own zone. Every front end reads it here. */
public final class When {
    private static final Pattern RELATIVE = Pattern.compile("(in )?(?:(" + DateHint.COUNT + ") )?(.+?)( ago)?");
    private static final List<String> NEAR_DAYS = List.of("yesterday", "today", "tomorrow");

    private When() {}

    /** The stretch of time that the text names, or a usage error that names the option. */
    public static Times.Span parse(String option, String text, Clock clock) {
        String words = tidy(text);
        return Times.span(text, clock.getZone())
                .or(() -> dayOrYear(words, clock))
                .or(() -> relative(words, clock).map(then -> new Times.Span(then, then)))
                .or(() -> new DateHint(text.strip(), clock).asAWhole())
                .orElseThrow(() -> LociException.usage(
                        "%s takes a date (2026-03-01, 2026-03, yesterday, last week), a time (2026-03-01 14:30) or an age (12h, 3d, 2w, 6mo, 1y), not '%s'."
                                .formatted(option, text)));
    }

    /** Whether it is counted from now, as {@code 2w} is. */
    public static boolean isAge(String text) {
        return relative(tidy(text), Clock.systemUTC()).isPresent();
    }

    private static String tidy(String text) {
        return text.strip().toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    }

    private static Optional<Times.Span> dayOrYear(String words, Clock clock) {
        if (words.matches("\\d{4}")) {
            return Optional.of(Times.whole(Year.parse(words).atDay(1), ChronoUnit.YEARS, clock.getZone()));
        }
        return Optional.of(NEAR_DAYS.indexOf(words))
                .filter(at -> at >= 0)
                .map(at -> Times.whole(LocalDate.now(clock).plusDays(at - 1L), ChronoUnit.DAYS, clock.getZone()));
    }

    private static Optional<Instant> relative(String words, Clock clock) {
        Matcher parts = RELATIVE.matcher(words.equals("now") ? "0d" : words);
        if (!parts.matches() || (parts.group(1) != null && parts.group(4) != null)) {
            return Optional.empty();
        }
        String count = parts.group(2) == null ? "" : DateHint.count(parts.group(2)) + " ";
        return Lengths.away(ZonedDateTime.now(clock), count + parts.group(3), parts.group(1) != null);
    }
}
