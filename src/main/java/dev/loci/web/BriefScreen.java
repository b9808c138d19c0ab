package dev.loci.web;

import static java.util.Objects.requireNonNull;

import dev.loci.browse.Browsing;
import dev.loci.home.Caller;
import dev.loci.inbox.Trouble;
import dev.loci.injection.Injection;
import dev.loci.injection.Item;
import dev.loci.injection.Moment;
import dev.loci.injection.Occasion;
import dev.loci.injection.ToldLine;
import dev.loci.ledger.Decision;
import dev.loci.model.ClientId;
import dev.loci.model.SessionId;
import dev.loci.palace.Memories;
import dev.loci.project.Scope;
import dev.loci.sessions.SessionInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the next agent in a project is told at its start.
 *
 * @param folder where that agent is taken to start; null if the project has none on this computer
 */
public record BriefScreen(
        String project,
        List<String> projects,
        ClientId client,
        @Nullable Path folder,
        List<Line> lines,
        int tokens) {
    /** The clients that are given a brief. */
    public static final List<ClientId> CLIENTS =
            List.of(ClientId.CLAUDE, ClientId.CODEX, ClientId.GEMINI, ClientId.COPILOT);

    /** A line, and the one of these three that it comes from, if it is an item. */
    public record Line(
            ToldLine told,
            Memories.@Nullable Detail memory,
            @Nullable Decision decision,
            @Nullable String session) {}

    static Response show(Visit visit) throws IOException {
        List<String> projects = visit.site.browsing.projects(visit.caller);
        String project = visit.project(projects);
        ClientId client = visit.client() == null ? latestClient(visit, project) : requireNonNull(visit.client());
        Optional<Caller> there = visit.site.browsing.callerIn(visit.caller, project);
        Injection brief = project.isEmpty()
                ? Injection.SILENCE
                : visit.loci
                        .briefing()
                        .preview(
                                there.orElse(visit.caller),
                                new Scope.Named(project),
                                new Moment(Occasion.START, new SessionId(client, "next"), ""));
        String context = new Trouble(visit.loci.home())
                .notice(visit.caller.environment())
                .map(trouble -> Trouble.appended(brief.context(), trouble))
                .orElse(brief.context());
        List<Line> lines = new ArrayList<>();
        for (ToldLine told : ToldLine.of(context, brief.ids())) {
            Optional<Item> item = brief.items().stream()
                    .filter(it -> it.id().equals(told.id()))
                    .findFirst();
            lines.add(item.isEmpty() ? new Line(told, null, null, null) : traced(visit, told, item.get()));
        }
        Path folder = there.map(caller -> caller.environment().workingFolder()).orElse(null);
        return new Response.Page(
                Section.BRIEFS,
                "Brief",
                "brief",
                new BriefScreen(project, projects, client, folder, lines, brief.tokens()));
    }

    private static Line traced(Visit visit, ToldLine told, Item item) throws IOException {
        return switch (item.kind()) {
            case MEMORY ->
                new Line(
                        told,
                        visit.loci.memories().glance(visit.caller, item.id()).orElse(null),
                        null,
                        null);
            case DECISION, REJECTION ->
                new Line(told, null, visit.loci.decisions().find(visit.caller, item.id()), null);
            case HANDOFF, PASSAGE, FIX, HINT -> new Line(told, null, null, item.sessionId());
        };
    }

    private static ClientId latestClient(Visit visit, String project) throws IOException {
        return visit
                .site
                .browsing
                .sessions(visit.caller, new Browsing.Shelf(project, null, null, null, List.of()), 0, 1)
                .sessions()
                .stream()
                .map(SessionInfo::client)
                .filter(CLIENTS::contains)
                .findFirst()
                .orElse(ClientId.CLAUDE);
    }
}
