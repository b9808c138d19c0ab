package dev.loci.web;

import static java.util.Objects.requireNonNullElse;

import dev.loci.ledger.Decision;
import dev.loci.ledger.Decisions;
import dev.loci.ledger.Review;
import dev.loci.model.LociException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The ledger.
 *
 * @param lineages for the timeline and for a single decision: entries that replaced one another, the oldest first
 * @param onward for suggestions, the id of the first one after this page, or empty
 */
public record DecisionsScreen(
        Tab tab,
        List<Decision> decisions,
        List<List<Decision>> lineages,
        int total,
        Paging paging,
        String onward,
        List<String> projects) {
    private static final int ON_A_PAGE = 12;

    /** A part of the ledger. */
    public enum Tab {
        REVIEW("Suggestions"),
        DECIDED("Decided"),
        PROPOSED("Only proposed"),
        TIMELINE("What replaced what"),
        DISMISSED("Dismissed");

        public final String title;

        Tab(String title) {
            this.title = title;
        }

        boolean shows(Decision decision) {
            boolean dismissed = decision.review() == Review.Verdict.DISMISSED;
            return switch (this) {
                case REVIEW -> decision.merit().suggested();
                case DECIDED -> !dismissed && decision.status() != Decision.Status.PROPOSED;
                case PROPOSED ->
                    !dismissed
                            && decision.status() == Decision.Status.PROPOSED
                            && decision.basis() != Decision.Basis.REMARK;
                case TIMELINE -> !dismissed && decision.supersededBy() != null;
                case DISMISSED -> dismissed;
            };
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Response show(Visit visit) throws IOException {
        List<Decision> all = visit.site.browsing.decisions(visit.caller);
        List<String> projects = visit.site.browsing.overview(visit.caller).projects();
        Tab tab = requireNonNullElse(visit.choice("show", Tab.class), visit.has("id") ? Tab.DECIDED : Tab.REVIEW);
        DecisionsScreen screen;
        if (visit.has("id")) {
            String id = visit.text("id");
            Decision one = all.stream()
                    .filter(decision -> decision.id().equals(id))
                    .findFirst()
                    .orElseThrow(() -> LociException.notFound("No decision has the id '%s'.".formatted(id)));
            List<List<Decision>> own = lineages(
                            all.stream().filter(Tab.TIMELINE::shows).toList(), all)
                    .stream()
                    .filter(lineage -> lineage.contains(one))
                    .toList();
            screen = new DecisionsScreen(tab, withCode(visit, List.of(one)), own, 1, new Paging(1, 1), "", projects);
        } else {
            String project = visit.optional("project");
            var filter = new Decisions.Filter(Set.of(), null, null, null, visit.words("q"), false, true);
            List<Decision> matching = all.stream()
                    .filter(it ->
                            tab.shows(it) && (project == null || it.project().equals(project)) && filter.admits(it))
                    .sorted(tab == Tab.REVIEW ? Decision.MOST_PROMISING_FIRST : (_, _) -> 0)
                    .toList();
            screen = tab == Tab.REVIEW ? inbox(visit, matching, projects) : paged(visit, tab, matching, all, projects);
        }
        return new Response.Page(Section.DECISIONS, "Decisions", "decisions", screen);
    }

    /** Reviewing shortens the list, so a page begins at an entry and not at a number. */
    private static DecisionsScreen inbox(Visit visit, List<Decision> waiting, List<String> projects)
            throws IOException {
        int start = Math.max(0, waiting.stream().map(Decision::id).toList().indexOf(visit.text("from")));
        int end = Math.min(waiting.size(), start + ON_A_PAGE);
        return new DecisionsScreen(
                Tab.REVIEW,
                withCode(visit, waiting.subList(start, end)),
                List.of(),
                waiting.size(),
                new Paging(1, 1),
                end < waiting.size() ? waiting.get(end).id() : "",
                projects);
    }

    private static DecisionsScreen paged(
            Visit visit, Tab tab, List<Decision> matching, List<Decision> all, List<String> projects)
            throws IOException {
        List<List<Decision>> lineages = tab == Tab.TIMELINE ? lineages(matching, all) : List.of();
        int total = tab == Tab.TIMELINE ? lineages.size() : matching.size();
        Paging paging = Paging.of(visit.page(), total, ON_A_PAGE);
        return tab == Tab.TIMELINE
                ? new DecisionsScreen(tab, List.of(), paging.slice(lineages, ON_A_PAGE), total, paging, "", projects)
                : new DecisionsScreen(
                        tab, withCode(visit, paging.slice(matching, ON_A_PAGE)), lineages, total, paging, "", projects);
    }

    static Response review(Visit visit) throws IOException {
        if (visit.has("undo")) {
            Decision undone = visit.loci.decisions().undo(visit.caller, visit.required("id"));
            return new Response.Redirect(visit.backOr(Address.decision(undone.id())));
        }
        var review = new Review(
                requireNonNullElse(visit.choice("verdict", Review.Verdict.class), Review.Verdict.CONFIRMED),
                visit.now(),
                visit.optional("statement"),
                visit.choice("status", Decision.Status.class),
                visit.choice("reach", Decision.Reach.class));
        Decision reviewed = visit.loci.decisions().review(visit.caller, visit.required("id"), review);
        // Its own card shows the outcome and the undo, but another page may no longer list it.
        Notice notice = Notice.undoable(
                reviewed.review() == Review.Verdict.CONFIRMED ? "Kept as a memory." : "Agents are no longer told it.",
                Address.to("/decisions").with("id", reviewed.id()).with("undo", "yes"));
        return new Response.Redirect(visit.backOr(Address.decision(reviewed.id())), visit.has("back") ? notice : null);
    }

    private static List<Decision> withCode(Visit visit, List<Decision> decisions) throws IOException {
        return visit.loci.decisions().withCode(visit.caller, decisions);
    }

    /** Groups replaced entries with the one that holds in the end. */
    private static List<List<Decision>> lineages(List<Decision> replaced, List<Decision> all) {
        Set<String> successors = new HashSet<>();
        all.stream().filter(it -> it.supersededBy() != null).forEach(it -> successors.add(it.supersededBy()));
        Map<String, Decision> byId = new HashMap<>();
        all.stream().filter(it -> successors.contains(it.id())).forEach(it -> byId.put(it.id(), it));
        Map<String, Set<Decision>> byLast = new HashMap<>();
        for (Decision decision : replaced) {
            List<Decision> chain = new ArrayList<>();
            for (Decision next = decision;
                    next != null && !chain.contains(next);
                    next = byId.get(next.supersededBy())) {
                chain.add(next);
            }
            byLast.computeIfAbsent(chain.getLast().id(), _ -> new HashSet<>()).addAll(chain);
        }
        Comparator<Decision> inTime = Comparator.comparing(Decision::time).thenComparing(Decision::id);
        return byLast.values().stream()
                .map(lineage -> lineage.stream().sorted(inTime).toList())
                .sorted(Comparator.comparing(List::getLast, inTime.reversed()))
                .toList();
    }
}
