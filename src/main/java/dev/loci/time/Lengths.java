package dev.loci.time;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Lengths of time: an ISO 8601 duration, or a number and a unit such as {@code 7d} or {@code 2 weeks}. */
public final class Lengths {
    private static final String AMOUNT = "(\\d{1,9}(?:\\.\\d{1,9})?)";
    private static final Pattern ISO =
            Pattern.compile("P(?=.*\\d)(?:#Y)?(?:#M)?(?:#W)?(?:#D)?(?:T(?:#H)?(?:#M)?(?:#S)?)?".replace("#", AMOUNT));
    private static final Pattern SHORT =
            Pattern.compile(AMOUNT + " ?(?:(Y|YR|YEAR|MO|MONTH|W|WK|WEEK|D|DAY|M(?!S))|(H|HR|HOUR|MIN|MINUTE))S?");

    /** In the order of the ISO pattern's groups. */
    private static final List<ChronoUnit> UNITS = List.of(
            ChronoUnit.YEARS,
            ChronoUnit.MONTHS,
            ChronoUnit.WEEKS,
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS);

    private static final Duration LONGEST = Duration.ofDays(5000 * 365);

    private Lengths() {}

    /** A month is 30 days, a year 365. */
    public static Optional<Duration> of(String text) {
        return amounts(text).map(Lengths::total);
    }

    /** The ISO 8601 spelling of a length. */
    public static String iso(String text) {
        String upper = text.strip().toUpperCase(Locale.ROOT);
        Matcher parts = SHORT.matcher(upper);
        if (!parts.matches()) {
            return upper;
        }
        boolean ofTheClock = parts.group(2) == null;
        return (ofTheClock ? "PT" : "P")
                + parts.group(1)
                + parts.group(ofTheClock ? 3 : 2).charAt(0);
    }

    /** The time that lies so far ahead or back. Whole units go by the calendar, so a month back is the same day of the month. */
    static Optional<Instant> away(ZonedDateTime from, String length, boolean ahead) {
        int sign = ahead ? 1 : -1;
        return amounts(length).map(amounts -> {
            Duration total = total(amounts);
            if (total.equals(LONGEST) || Arrays.stream(amounts).anyMatch(amount -> amount % 1 != 0)) {
                return from.toInstant().plus(total.multipliedBy(sign));
            }
            ZonedDateTime then = from;
            for (int at = 0; at < amounts.length; at++) {
                then = then.plus(sign * (long) amounts[at], UNITS.get(at));
            }
            return then.toInstant();
        });
    }

    private static Optional<double[]> amounts(String text) {
        return Optional.of(ISO.matcher(iso(text)))
                .filter(Matcher::matches)
                .map(parts -> IntStream.rangeClosed(1, UNITS.size())
                        .mapToDouble(group -> Double.parseDouble(requireNonNullElse(parts.group(group), "0")))
                        .toArray());
    }

    private static Duration total(double[] amounts) {
        double seconds = 0;
        for (int at = 0; at < amounts.length; at++) {
            Duration unit = UNITS.get(at).getDuration();
            seconds += amounts[at] * (unit.toDays() > 0 ? Duration.ofDays(unit.toDays()) : unit).toSeconds();
        }
        return Duration.ofSeconds(Math.min(LONGEST.toSeconds(), Math.round(seconds)));
    }
}
