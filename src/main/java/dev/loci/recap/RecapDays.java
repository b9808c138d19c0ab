package dev.loci.recap;

import dev.loci.time.Period;
import dev.loci.time.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Sorts what happened into the days of a period, and leaves out the rest. */
final class RecapDays {
    private record Key(LocalDate day, String project) {}

    private final Period period;
    private final ZoneId zone;
    private final Map<Key, Recap.Day> days = new HashMap<>();

    RecapDays(Period period, ZoneId zone) {
        this.period = period;
        this.zone = zone;
    }

    boolean covers(Instant time) {
        return period.contains(time) && Times.isPlausible(time);
    }

    LocalDate dayOf(Instant time) {
        return LocalDate.ofInstant(time, zone);
    }

    <T> void add(Instant time, String project, Function<Recap.Day, List<T>> part, T item) {
        if (covers(time)) {
            part.apply(days.computeIfAbsent(
                            new Key(dayOf(time), project),
                            key -> new Recap.Day(
                                    key.day(),
                                    project,
                                    new ArrayList<>(),
                                    new ArrayList<>(),
                                    new ArrayList<>(),
                                    new ArrayList<>(),
                                    new ArrayList<>())))
                    .add(item);
        }
    }

    Recap recap() {
        return new Recap(days.values().stream()
                .sorted(Comparator.comparing(Recap.Day::day).reversed().thenComparing(Recap.Day::project))
                .map(day -> new Recap.Day(
                        day.day(),
                        day.project(),
                        inOrder(day.worked(), Recap.Worked::time),
                        inOrder(day.decided(), Recap.Decided::time),
                        inOrder(day.noted(), Recap.Noted::time),
                        inOrder(day.landed(), Recap.Landed::time),
                        List.copyOf(day.leftOpen())))
                .toList());
    }

    private static <T> List<T> inOrder(List<T> items, Function<T, Instant> time) {
        return items.stream().sorted(Comparator.comparing(time)).toList();
    }
}
