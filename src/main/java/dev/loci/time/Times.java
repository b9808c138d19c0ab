package dev.loci.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Dates and times as people and other tools spell them. */
public final class Times {
    /**
     * The stretch of time that a spelling names: a whole day for a date, a whole second for a time.
     *
     * @param last its last millisecond
     */
    public record Span(Instant first, Instant last) {
        /** The first instant that is no part of it. */
        public Instant after() {
            return last.plusMillis(1);
        }
    }

    private static final Pattern TIME = Pattern.compile(
            "(\\d{4})[-/.](\\d\\d?)(?:[-/.](\\d\\d?)(?:(?:T|\\s+)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?"
                    + "\\s*(AM|PM)?\\s*(Z|UTC|GMT)?([+-]\\d\\d(?::?\\d\\d){0,2})?(?:\\[[\\w/+-]+])?)?)?",
            Pattern.CASE_INSENSITIVE);
    private static final Instant YEAR_1981 = Instant.ofEpochSecond(347_155_200L);
    private static final Instant YEAR_10000 = Instant.ofEpochSecond(253_402_300_800L);

    private Times() {}

    public static Optional<Instant> instant(String text) {
        // Nearly every record of a transcript has this one shape, and the pattern would take a tenth of an import's
        // time.
        boolean usual =
                text.length() == 24 && text.charAt(10) == 'T' && text.charAt(19) == '.' && text.charAt(23) == 'Z';
        try {
            return usual
                    ? Optional.of(LocalDateTime.of(
                                    digits(text, 0, 4),
                                    digits(text, 5, 7),
                                    digits(text, 8, 10),
                                    digits(text, 11, 13),
                                    digits(text, 14, 16),
                                    digits(text, 17, 19),
                                    digits(text, 20, 23) * 1_000_000)
                            .toInstant(ZoneOffset.UTC))
                    : span(text).map(Span::first);
        } catch (DateTimeException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    /** From a spelling, or from a count of seconds or of milliseconds since 1970. */
    public static Optional<Instant> instant(JsonNode value) {
        if (!value.isNumber()) {
            return value.isString() ? instant(value.stringValue()) : Optional.empty();
        }
        double count = value.doubleValue();
        return Optional.of(Instant.ofEpochMilli((long) (count < 1e11 ? count * 1000 : count)));
    }

    /** False for what stands in for a missing time, such as Unix's first day in 1970 or ZIP's in 1980. */
    public static boolean isPlausible(Instant time) {
        return time.isAfter(YEAR_1981) && time.isBefore(YEAR_10000);
    }

    /** In a file, which must mean the same to everyone who shares it, a time without a zone is UTC. */
    public static Optional<Span> span(String text) {
        return span(text, ZoneOffset.UTC);
    }

    /** Nothing if the text is no date, or is one like 01/02/2026 that could mean two. */
    public static Optional<Span> span(String text, ZoneId zone) {
        Matcher parts = TIME.matcher(text.strip());
        try {
            return parts.matches() ? Optional.of(numeric(parts, zone)) : withMonthName(text.strip(), zone);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    public static String format(Instant time) {
        return time.truncatedTo(ChronoUnit.MILLIS).toString();
    }

    public static LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC);
    }

    private static Span numeric(Matcher parts, ZoneId zone) {
        YearMonth month = YearMonth.of(number(parts, 1), number(parts, 2));
        if (parts.group(3) == null) {
            return whole(month.atDay(1), ChronoUnit.MONTHS, zone);
        }
        LocalDate day = month.atDay(number(parts, 3));
        if (parts.group(4) == null) {
            return whole(day, ChronoUnit.DAYS, zone);
        }
        String half = parts.group(8);
        int hour = half == null ? number(parts, 4) : number(parts, 4) % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
        String fraction = parts.group(7);
        int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
        ZoneId meant = parts.group(10) != null
                ? ZoneOffset.of(parts.group(10))
                : parts.group(9) != null ? ZoneOffset.UTC : zone;
        Instant first = day.atTime(hour, number(parts, 5), number(parts, 6), nanos)
                .atZone(meant)
                .toInstant();
        return new Span(first, fraction == null ? first.plusMillis(999) : first);
    }

    private static Optional<Span> withMonthName(String text, ZoneId zone) {
        if (text.length() > 30 || text.chars().noneMatch(Character::isLetter)) {
            return Optional.empty();
        }
        DateTimeFormatter spelled = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern("[d MMMM uuuu][d MMM uuuu][MMMM d uuuu][MMM d uuuu]")
                .toFormatter(Locale.ENGLISH);
        return Optional.of(whole(LocalDate.parse(text.replaceAll("[-,. ]+", " "), spelled), ChronoUnit.DAYS, zone));
    }

    static Span whole(LocalDate day, ChronoUnit length, ZoneId zone) {
        return new Span(
                day.atStartOfDay(zone).toInstant(),
                day.plus(1, length).atStartOfDay(zone).toInstant().minusMillis(1));
    }

    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }

    private static int digits(String text, int from, int until) {
        return Integer.parseInt(text, from, until, 10);
    }
}
