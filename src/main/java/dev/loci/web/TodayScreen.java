package dev.loci.web;

import dev.loci.browse.Browsing;
import dev.loci.ledger.Decision;
import dev.loci.memory.Memory;
import dev.loci.palace.Memories;
import dev.loci.project.Scope;
import java.io.IOException;
import java.util.List;

/**
 * Where the work stands.
 *
 * @param decisionsWaiting for a review, like {@code memoriesWaiting}
 */
public record TodayScreen(
        Browsing.Overview overview,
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
            return new Response.Redirect(Section.CONNECTIONS.path, "");
        }
        List<Decision> decisions = visit.site.browsing.decisions(visit.caller);
        var screen = new TodayScreen(
                overview,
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
}
