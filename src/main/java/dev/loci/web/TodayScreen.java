package dev.loci.web;

import dev.loci.browse.Browsing;
import dev.loci.ledger.Decision;
import dev.loci.memory.Memory;
import dev.loci.palace.Memories;
import dev.loci.project.Scope;
import dev.loci.recap.Recap;
import dev.loci.recap.RecapLines;
import dev.loci.time.Period;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Where the work stands.
 *
 * @param week the last one in which anything was said
 * @param decisionsWaiting for a review, like {@code memoriesWaiting}
 */
public record TodayScreen(
        Browsing.Overview overview,
        Recap week,
        HeatMap heat,
        List<Decision> recent,
        long decisionsWaiting,
        int memoriesWaiting,
        int memories) {
    private static final int MOST_DECISIONS = 6;

    static Response show(Visit visit) throws IOException {
        Browsing.Overview overview = visit.site.browsing.overview(visit.caller);
        int memories = visit.loci
                .memories()
                .list(visit.caller, new Scope.All(), Memories.When.NOW, _ -> true, false, 1)
                .total();
        if (overview.sessions() == 0
                && memories == 0
                && visit.loci.consent().approvals().isEmpty()) {
            return new Response.Redirect(Section.CONNECTIONS.path);
        }
        List<Decision> decisions = visit.site.browsing.decisions(visit.caller);
        var screen = new TodayScreen(
                overview,
                week(visit, overview),
                HeatMap.of(overview.activity(), visit.today()),
                decisions.stream()
                        .filter(decision -> decision.inForce() && decision.reach() != Decision.Reach.ONCE)
                        .limit(MOST_DECISIONS)
                        .toList(),
                decisions.stream().filter(DecisionsScreen.Tab.REVIEW::shows).count(),
                visit.loci
                        .memories()
                        .list(
                                visit.caller,
                                new Scope.All(),
                                Memories.When.NOW,
                                it -> it.is(Memory.Mark.UNREVIEWED),
                                false,
                                1)
                        .total(),
                memories);
        return new Response.Page(Section.TODAY, "Today", "today", screen);
    }

    /** A day's lines, without the open work, which is listed by itself. */
    public static List<RecapLines.Line> done(Recap.Day day) {
        List<RecapLines.Line> lines = RecapLines.of(day);
        return lines.subList(0, lines.size() - day.leftOpen().size());
    }

    /** A day's open work, by conversation. */
    public static Collection<List<Recap.Left>> open(Recap.Day day) {
        return day.leftOpen().stream()
                .collect(Collectors.groupingBy(Recap.Left::sessionId, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private static Recap week(Visit visit, Browsing.Overview overview) throws IOException {
        Optional<LocalDate> last = overview.activity().keySet().stream()
                .filter(day -> !day.isAfter(visit.today()))
                .max(Comparator.naturalOrder());
        if (last.isEmpty()) {
            return new Recap(List.of());
        }
        Instant from = last.get()
                .minusDays(6)
                .atStartOfDay(visit.caller.environment().clock().getZone())
                .toInstant();
        return visit.loci.recapping().of(visit.caller, new Scope.All(), new Period(from, null));
    }
}
