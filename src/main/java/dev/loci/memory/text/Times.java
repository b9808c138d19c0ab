package dev.loci.memory.text;

import dev.loci.model.LociException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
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

/** Dates and lengths of time as people and other tools spell them. */
public final class Times {
    /**
     * The stretch of time that a spelling names: a whole day for a date, a whole second for a time.
     *
     * @param last its last millisecond
     */
    public record Span(Instant first, Instant last) {}

    private static final Pattern TIME = Pattern.compile(
            "(\\d{4})[-/.](\\d\\d?)(?:[-/.](\\d\\d?)(?:(?:T|\\s+)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?"
                    + "\\s*(AM|PM)?\\s*(Z|UTC|GMT)?([+-]\\d\\d(?::?\\d\\d)?)?)?)?",
            Pattern.CASE_INSENSITIVE);
    private static final String AMOUNT = "(\\d{1,9}(?:\\.\\d{1,9})?)";
    private static final Pattern ISO_LENGTH =
            Pattern.compile("P(?=.*\\d)(?:#Y)?(?:#M)?(?:#W)?(?:#D)?(?:T(?:#H)?(?:#M)?(?:#S)?)?".replace("#", AMOUNT));
    private static final Pattern SHORT_LENGTH =
            Pattern.compile(AMOUNT + " ?(?:(H)(?:OURS?)?|(D)(?:AYS?)?|(W)(?:EEKS?)?|(M)ONTHS?|(Y)(?:EARS?)?)");
    private static final long DAY = 86_400;
    private static final long[] UNIT_SECONDS = {365 * DAY, 30 * DAY, 7 * DAY, DAY, 3600, 60, 1};
    private static final long LONGEST_SECONDS = 5000 * 365 * DAY;

    private Times() {}

    public static Optional<Instant> instant(String text) {
        return span(text).map(Span::first);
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

    public static LociException notADate(String text) {
        return LociException.usage(
                "'%s' is not a date. Write it as 2026-01-23 or 2026-01-23T10:30:00Z.".formatted(text));
    }

    /** An ISO 8601 duration or a short one such as {@code 7d}. A month is 30 days, a year 365. */
    public static Optional<Duration> length(String text) {
        Matcher parts = ISO_LENGTH.matcher(isoLength(text));
        if (!parts.matches()) {
            return Optional.empty();
        }
        double seconds = 0;
        for (int unit = 0; unit < UNIT_SECONDS.length; unit++) {
            String amount = parts.group(unit + 1);
            seconds += amount == null ? 0 : Double.parseDouble(amount) * UNIT_SECONDS[unit];
        }
        return Optional.of(Duration.ofSeconds(Math.min(LONGEST_SECONDS, Math.round(seconds))));
    }

    /** The ISO 8601 spelling of a length. */
    public static String isoLength(String text) {
        String upper = text.strip().toUpperCase(Locale.ROOT);
        Matcher parts = SHORT_LENGTH.matcher(upper);
        return parts.matches() ? parts.replaceFirst(parts.group(2) == null ? "P$1$3$4$5$6" : "PT$1H") : upper;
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
            return days(month.atDay(1), month.lengthOfMonth(), zone);
        }
        LocalDate day = month.atDay(number(parts, 3));
        if (parts.group(4) == null) {
            return days(day, 1, zone);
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
        return Optional.of(days(LocalDate.parse(text.replaceAll("[-,. ]+", " "), spelled), 1, zone));
    }

    private static Span days(LocalDate day, int count, ZoneId zone) {
        return new Span(
                day.atStartOfDay(zone).toInstant(),
                day.plusDays(count).atStartOfDay(zone).toInstant().minusMillis(1));
    }

    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }
}
