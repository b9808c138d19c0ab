package dev.loci.cli;

import dev.loci.model.LociException;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The time that an option names: an instant, or a whole day, month or year in the user's zone. */
record TimeOption(Instant start, Instant end) {
    private static final Pattern AGE = Pattern.compile("(\\d{1,4}) ?(h|d|w|m|mo|y)");

    static TimeOption parse(String option, String text, Clock clock) {
        try {
            return parse(text.strip(), clock);
        } catch (DateTimeException e) {
            throw LociException.usage(
                    "%s takes an age (12h, 3d, 2w, 6m, 1y), a date (2026-03-01, 2026-03, yesterday) or an ISO time, not '%s'."
                            .formatted(option, text));
        }
    }

    private static TimeOption parse(String text, Clock clock) {
        String word = text.toLowerCase(Locale.ROOT);
        Matcher age = AGE.matcher(word);
        if (age.matches()) {
            return instant(ZonedDateTime.now(clock)
                    .minus(Integer.parseInt(age.group(1)), unit(age.group(2)))
                    .toInstant());
        }
        if (word.equals("today") || word.equals("yesterday")) {
            return whole(LocalDate.now(clock).minusDays(word.equals("today") ? 0 : 1), ChronoUnit.DAYS, clock);
        }
        if (!text.matches("\\d{4}(-.*)?")) {
            throw new DateTimeException(text);
        }
        return switch (text.length()) {
            case 4 -> whole(Year.parse(text).atDay(1), ChronoUnit.YEARS, clock);
            case 7 -> whole(YearMonth.parse(text).atDay(1), ChronoUnit.MONTHS, clock);
            case 10 -> whole(LocalDate.parse(text), ChronoUnit.DAYS, clock);
            default ->
                instant(
                        word.matches(".*t.*[z+-].*")
                                ? OffsetDateTime.parse(text).toInstant()
                                : LocalDateTime.parse(text)
                                        .atZone(clock.getZone())
                                        .toInstant());
        };
    }

    private static ChronoUnit unit(String letter) {
        return switch (letter) {
            case "h" -> ChronoUnit.HOURS;
            case "d" -> ChronoUnit.DAYS;
            case "w" -> ChronoUnit.WEEKS;
            case "y" -> ChronoUnit.YEARS;
            default -> ChronoUnit.MONTHS;
        };
    }

    private static TimeOption instant(Instant time) {
        return new TimeOption(time, time.plusMillis(1));
    }

    private static TimeOption whole(LocalDate first, ChronoUnit length, Clock clock) {
        return new TimeOption(
                first.atStartOfDay(clock.getZone()).toInstant(),
                first.plus(1, length).atStartOfDay(clock.getZone()).toInstant());
    }
}
