package dev.loci.time;

import static java.time.temporal.TemporalAdjusters.previous;
import static java.time.temporal.TemporalAdjusters.previousOrSame;

import dev.loci.text.Span;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The times that a question mentions. They are a hint and not a filter, since people misremember. */
public final class DateHint {
    private static final List<String> MONTHS = List.of(
            "january february march april may june july august september october november december".split(" ", -1));
    private static final List<String> NUMBERS =
            List.of("one two three four five six seven eight nine ten eleven twelve".split(" ", -1));
    private static final String MONTH = "(" + String.join("|", MONTHS) + ")";
    private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th)?";
    private static final String YEAR = "((?:19|20)\\d\\d)";
    static final String COUNT = "a couple of|a few|an?|" + String.join("|", NUMBERS);
    private static final String UNIT = "(day|week|month|year)";

    private static final Pattern ISO = words(YEAR + "-(\\d\\d)-(\\d\\d)(?![ T]\\d\\d:)");
    private static final Pattern NAMED_MONTH =
            words("(?:(in|during|last) )?(?:" + DAY + " (?:of )?)?" + MONTH + "(?: " + DAY + ")?(?:,? ?" + YEAR + ")?");
    private static final Pattern YEAR_ALONE = words("(?:in|of|during) " + YEAR);
    private static final Pattern NEAR_DAY = words("(yesterday|last night)|today|this morning");
    private static final Pattern WEEKDAY = words("(?:last|on) ((?:mon|tues|wednes|thurs|fri|satur|sun)day)");
    private static final Pattern CALENDAR = words("(?:(last)|this) " + UNIT);
    private static final Pattern AGO = words("(\\d{1,3}|" + COUNT + ") " + UNIT + "s? ago");

    private static final Pattern PAST =
            words("(?:(?:last|past) (\\d{1,3}|few|couple of|" + COUNT + ")|past) " + UNIT + "s?");

    /** Talk about an event mostly follows it, so the hint fades more slowly afterwards. */
    private static final double FADE_BEFORE = Duration.ofDays(2).toMillis();

    private static final double FADE_AFTER = Duration.ofDays(7).toMillis();

    /** How far back a date without a year is looked for. */
    private static final int YEARS = 10;

    private final List<Times.Span> periods = new ArrayList<>();
    private final List<Span> mentions = new ArrayList<>();
    private final String question;
    private final ZoneId zone;
    private final LocalDate today;

    public DateHint(String question, Clock clock) {
        this.question = question;
        this.zone = clock.getZone();
        this.today = LocalDate.now(clock);
        find(ISO, date -> Times.span(date.group(), zone).stream().toList());
        find(NAMED_MONTH, this::namedMonth);
        find(
                YEAR_ALONE,
                year -> List.of(period(LocalDate.of(Integer.parseInt(year.group(1)), 1, 1), ChronoUnit.YEARS)));
        find(NEAR_DAY, day -> List.of(period(today.minusDays(day.group(1) == null ? 0 : 1), ChronoUnit.DAYS)));
        find(
                WEEKDAY,
                day -> List.of(period(today.with(previous(DayOfWeek.valueOf(upper(day.group(1))))), ChronoUnit.DAYS)));
        find(CALENDAR, this::calendar);
        find(AGO, this::ago);
        find(PAST, this::past);
    }

    private static Pattern words(String pattern) {
        return Pattern.compile("\\b(?:" + pattern + ")\\b", Pattern.CASE_INSENSITIVE);
    }

    private void find(Pattern pattern, Function<MatchResult, List<Times.Span>> meaning) {
        for (MatchResult mention : pattern.matcher(question).results().toList()) {
            if (!covers(new Span(mention.end() - 1, mention.end())) && periods.addAll(meant(mention, meaning))) {
                mentions.add(new Span(mention.start(), mention.end()));
            }
        }
    }

    /** What looks like a date but is none, such as 31 February, stays plain text. */
    private static List<Times.Span> meant(MatchResult mention, Function<MatchResult, List<Times.Span>> meaning) {
        try {
            return meaning.apply(mention);
        } catch (DateTimeException e) {
            return List.of();
        }
    }

    private List<Times.Span> namedMonth(MatchResult date) {
        String day = date.group(2) != null ? date.group(2) : date.group(4);
        String name = date.group(3).toLowerCase(Locale.ROOT);
        boolean bare = date.group(1) == null && day == null && date.group(5) == null;
        if (bare && (name.equals("may") || name.equals(date.group(3)))) {
            return List.of();
        }
        int last = date.group(5) == null ? today.getYear() : Integer.parseInt(date.group(5));
        var meant = new ArrayList<Times.Span>();
        for (int year = date.group(5) == null ? last - YEARS : last; year <= last; year++) {
            LocalDate month = LocalDate.of(year, MONTHS.indexOf(name) + 1, 1);
            if (day == null) {
                meant.add(period(month, ChronoUnit.MONTHS));
            } else if (Integer.parseInt(day) <= month.lengthOfMonth()) {
                meant.add(period(month.withDayOfMonth(Integer.parseInt(day)), ChronoUnit.DAYS));
            }
        }
        return meant;
    }

    private List<Times.Span> calendar(MatchResult mention) {
        ChronoUnit unit = unit(mention.group(2));
        LocalDate start = switch (unit) {
            case WEEKS -> today.with(previousOrSame(DayOfWeek.MONDAY));
            case MONTHS -> today.withDayOfMonth(1);
            case YEARS -> today.withDayOfYear(1);
            default -> today;
        };
        return List.of(period(mention.group(1) == null ? start : start.minus(1, unit), unit));
    }

    /** "Two weeks ago" is the week around that day. */
    private List<Times.Span> ago(MatchResult mention) {
        int count = count(mention.group(1).toLowerCase(Locale.ROOT));
        ChronoUnit unit = unit(mention.group(2));
        return List.of(
                period(today.minus(count, unit).minusDays(unit.getDuration().toDays() / 2), unit));
    }

    private List<Times.Span> past(MatchResult mention) {
        String amount = mention.group(1) == null ? "a" : mention.group(1).toLowerCase(Locale.ROOT);
        LocalDate start = today.minus(count(amount.replaceFirst("^(?=few|couple)", "a ")), unit(mention.group(2)));
        return List.of(new Times.Span(
                period(start, ChronoUnit.DAYS).first(),
                period(today, ChronoUnit.DAYS).last()));
    }

    static int count(String amount) {
        return switch (amount) {
            case "a", "an" -> 1;
            case "a couple of" -> 2;
            case "a few" -> 3;
            default -> NUMBERS.contains(amount) ? NUMBERS.indexOf(amount) + 1 : Integer.parseInt(amount);
        };
    }

    private Times.Span period(LocalDate start, ChronoUnit length) {
        return Times.whole(start, length, zone);
    }

    private static ChronoUnit unit(String name) {
        return ChronoUnit.valueOf(upper(name) + "S");
    }

    private static String upper(String name) {
        return name.toUpperCase(Locale.ROOT);
    }

    /** The time that is meant if the text is one mention and nothing else. Without a year, it is the latest that has begun. */
    Optional<Times.Span> asAWhole() {
        return mentions.equals(List.of(new Span(0, question.length()))) ? latest() : Optional.empty();
    }

    /** Of the times that may be meant, the latest that has begun. */
    public Optional<Times.Span> latest() {
        return periods.stream()
                .reduce((earlier, later) ->
                        later.first().isAfter(period(today, ChronoUnit.DAYS).last()) ? earlier : later);
    }

    /** Whether these characters of the question are part of a date. */
    public boolean covers(Span span) {
        return mentions.stream().anyMatch(mention -> mention.contains(span));
    }

    /** 1 within a time that was mentioned, and down to 0 away from it. */
    public float closeness(long epochMillis) {
        if (periods.isEmpty()) {
            return 0;
        }
        double distance = Double.POSITIVE_INFINITY;
        for (Times.Span period : periods) {
            double early = (period.first().toEpochMilli() - epochMillis) / FADE_BEFORE;
            double late = (epochMillis - period.after().toEpochMilli()) / FADE_AFTER;
            distance = Math.min(distance, Math.max(0, Math.max(early, late)));
        }
        return distance > 5 ? 0 : (float) Math.exp(-distance);
    }
}
