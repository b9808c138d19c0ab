package dev.loci.sessions;

import dev.loci.home.Caller;
import dev.loci.index.Session;
import dev.loci.index.Spending;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.model.Body;
import dev.loci.model.ClientId;
import dev.loci.model.Role;
import dev.loci.model.Tokens;
import dev.loci.project.Scope;
import java.io.IOException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counting what the stored conversations hold. It loads no entry, so a large history is quick to count. */
public final class Statistics {
    /**
     * The counts of one project, client or week. Its JSON is a promise to scripts.
     *
     * @param name for a week, the date of its Monday
     * @param sessions those with any activity in it
     * @param prompts the person's messages
     * @param activeMinutes the time between a session's entries, without pauses
     */
    public record Row(
            String name, int sessions, int prompts, int messages, int toolCalls, long activeMinutes, Tokens tokens) {}

    /** Projects and clients have the most messages first, and weeks are in order. */
    public record Report(Row total, List<Row> projects, List<Row> clients, List<Row> weeks) {}

    private static final Duration PAUSE = Duration.ofMinutes(5);

    private static final class Counter {
        private final BitSet sessions = new BitSet();
        private int prompts;
        private int messages;
        private int toolCalls;
        private long activeMillis;
        private Tokens tokens = Tokens.NONE;

        void add(Session session, Body.@Nullable Form form, long millis, Tokens used) {
            sessions.set(session.number());
            prompts += form != null && form.role() == Role.USER ? 1 : 0;
            messages += form == null ? 0 : 1;
            toolCalls += form == null ? 1 : 0;
            activeMillis += millis;
            tokens = tokens.plus(used);
        }

        Row row(String name) {
            return new Row(
                    name,
                    sessions.cardinality(),
                    prompts,
                    messages,
                    toolCalls,
                    Duration.ofMillis(activeMillis).plusSeconds(30).toMinutes(),
                    tokens);
        }
    }

    private final Views views;

    Statistics(Views views) {
        this.views = views;
    }

    /** Counts what happened from {@code since} up to, but without, {@code until}. */
    public Report count(Caller caller, Scope scope, @Nullable ClientId client, Instant since, Instant until)
            throws IOException {
        var total = new Counter();
        Map<String, Counter> projects = new TreeMap<>();
        Map<String, Counter> clients = new TreeMap<>();
        Map<LocalDate, Counter> weeks = new TreeMap<>();
        ZoneId zone = caller.environment().clock().getZone();
        try (View view = views.synced(caller)) {
            String project = view.catalog().projectFor(caller, scope);
            for (Session session : view.catalog().sessions()) {
                if ((project != null && !project.equals(session.project()))
                        || (client != null && client != session.id().client())) {
                    continue;
                }
                Map<Integer, Tokens> shares = shares(view, session, zone);
                long reached = session.started().toEpochMilli();
                for (int entry : view.conversation(session)) {
                    Instant time = Instant.ofEpochMilli(view.entries().millis(entry));
                    long gap = Math.max(0, time.toEpochMilli() - reached);
                    reached += gap;
                    if (!time.isBefore(since) && time.isBefore(until)) {
                        for (Counter counter : List.of(
                                total,
                                projects.computeIfAbsent(session.project(), _ -> new Counter()),
                                clients.computeIfAbsent(session.id().client().toString(), _ -> new Counter()),
                                weeks.computeIfAbsent(
                                        LocalDate.ofInstant(time, zone).with(DayOfWeek.MONDAY), _ -> new Counter()))) {
                            counter.add(
                                    session,
                                    view.entries().form(entry),
                                    gap > PAUSE.toMillis() ? 0 : gap,
                                    shares.getOrDefault(entry, Tokens.NONE));
                        }
                    }
                }
            }
        }
        return new Report(
                total.row("total"),
                busiestFirst(projects),
                busiestFirst(clients),
                rows(weeks).toList());
    }

    /** Each entry gets an even share of what its file spent on that day. */
    private static Map<Integer, Tokens> shares(View view, Session session, ZoneId zone) throws IOException {
        IntFunction<LocalDate> day =
                entry -> LocalDate.ofInstant(Instant.ofEpochMilli(view.entries().millis(entry)), zone);
        Map<Integer, Tokens> shares = new HashMap<>();
        for (Spending.Stretch stretch :
                Spending.stretches(view, session, entry -> !day.apply(entry).equals(day.apply(entry - 1)))) {
            Tokens left = stretch.tokens();
            for (int entry = stretch.from(); entry < stretch.until(); entry++) {
                int among = stretch.until() - entry;
                var share = new Tokens(left.input() / among, left.cached() / among, left.output() / among);
                shares.put(entry, share);
                left = left.minus(share);
            }
        }
        return shares;
    }

    private static List<Row> busiestFirst(Map<String, Counter> counters) {
        return rows(counters)
                .sorted(Comparator.comparingInt(Row::messages).reversed())
                .toList();
    }

    private static Stream<Row> rows(Map<?, Counter> counters) {
        return counters.entrySet().stream()
                .map(named -> named.getValue().row(named.getKey().toString()));
    }
}
