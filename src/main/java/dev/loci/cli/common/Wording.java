package dev.loci.cli.common;

import dev.loci.home.Environment;
import dev.loci.model.Amounts;
import dev.loci.model.Role;
import dev.loci.time.Times;
import dev.loci.vectors.Embedding;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Numbers, sizes and times as people read them. */
public final class Wording {
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    private Wording() {}

    public static String count(long number, String noun) {
        return Amounts.count(number, noun);
    }

    public static String size(long bytes) {
        return Amounts.size(bytes);
    }

    public static String day(Instant time, Environment environment) {
        return LocalDate.ofInstant(time, environment.clock().getZone()).toString();
    }

    public static String minute(Instant time, Environment environment) {
        if (!Times.isPlausible(time)) {
            return "undated";
        }
        return MINUTE.format(time.atZone(environment.clock().getZone()));
    }

    public static String speaker(Role role, boolean subagent, String agent) {
        return role == Role.USER ? "You" : subagent ? "Subagent" : agent;
    }

    public static String embedding(Embedding.Status status) {
        return status.model() == null
                ? "by keyword alone"
                : String.format(
                        Locale.ROOT,
                        "by keyword, and by meaning in %,d of %s",
                        status.embedded(),
                        count(status.passages(), "passage"));
    }

    /** Rows with their columns lined up, made harmless. */
    public static List<String> table(List<List<String>> rows) {
        int columns = rows.stream().mapToInt(List::size).max().orElse(0);
        int[] widths = IntStream.range(0, columns)
                .map(column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        return rows.stream()
                .map(row -> IntStream.range(0, columns)
                        .filter(column -> widths[column] > 0)
                        .mapToObj(column -> Terminal.plain(row.get(column))
                                + " ".repeat(widths[column] - row.get(column).length()))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .toList();
    }
}
