package dev.loci.web;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A year of activity, a column for each week. */
public record HeatMap(List<Day> days, int messages, int activeDays) {
    public static final int WEEKS = 53;
    private static final int LEVELS = 4;

    /** Level 0 is a day without messages; the others are the quarters of the active days. */
    public record Day(LocalDate date, int week, int weekday, int messages, int level) {
        /** The month's name on its first Monday, else the empty text. */
        public String label() {
            return weekday == 0 && date.getDayOfMonth() <= 7 && week < WEEKS - 1
                    ? date.getMonth().getDisplayName(TextStyle.SHORT, Locale.ENGLISH)
                    : "";
        }
    }

    static HeatMap of(Map<LocalDate, Integer> activity, LocalDate today) {
        List<LocalDate> dates = today.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY))
                .minusWeeks(WEEKS - 1)
                .datesUntil(today.plusDays(1))
                .toList();
        List<Integer> counts = dates.stream()
                .map(date -> activity.getOrDefault(date, 0))
                .filter(count -> count > 0)
                .sorted()
                .toList();
        List<Day> days = new ArrayList<>();
        for (int at = 0; at < dates.size(); at++) {
            int messages = activity.getOrDefault(dates.get(at), 0);
            int level = messages == 0 ? 0 : Math.ceilDiv(LEVELS * (counts.lastIndexOf(messages) + 1), counts.size());
            days.add(new Day(dates.get(at), at / 7, at % 7, messages, level));
        }
        return new HeatMap(days, counts.stream().mapToInt(count -> count).sum(), counts.size());
    }
}
