package dev.loci.recap;

import dev.loci.code.CodeStates.Spot;
import dev.loci.code.Delivery;
import dev.loci.code.Places;
import dev.loci.code.PullRequest;
import dev.loci.handoff.Handoffs;
import dev.loci.index.Links;
import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.ledger.Decision;
import dev.loci.memory.Kind;
import dev.loci.memory.Memory;
import dev.loci.model.CodeState;
import dev.loci.model.SessionId;
import dev.loci.time.Period;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the recap of a period from one view. */
final class Recaps {
    /** A pull request that is merged within the period may have been opened this long before it. */
    private static final Duration LONGEST_REVIEW = Duration.ofDays(30);

    private final View view;
    private final Function<Collection<Spot>, Map<Spot, CodeState>> codeStates;
    private final Path folder;
    private final ZoneId zone;
    private final Handoffs handoffs;

    /** Repositories are seen from {@code folder}, where that is one of the project's. */
    Recaps(View view, Function<Collection<Spot>, Map<Spot, CodeState>> codeStates, Path folder, ZoneId zone) {
        this.view = view;
        this.codeStates = codeStates;
        this.folder = folder;
        this.zone = zone;
        this.handoffs = new Handoffs(view);
    }

    /**
     * Only what still holds, or is still open, is told as such.
     *
     * @param project null for all
     * @param ledger the entries of those projects
     * @param memories those that hold now, by project
     */
    Recap of(@Nullable String project, Period period, List<Decision> ledger, Map<String, List<Memory>> memories)
            throws IOException {
        var diary = new RecapDays(period, zone);
        List<Session> sessions = handoffs.sessions(project);
        Map<String, PullRequest> requests = new LinkedHashMap<>();
        for (Session session : sessions.reversed()) {
            if (session.started().isBefore(period.latest())
                    && session.updated().plus(LONGEST_REVIEW).isAfter(period.earliest())) {
                int[] live = handoffs.live(session);
                Delivery told = Delivery.read(view, session, live);
                Delivery delivery = Places.root(view.catalog(), session, folder)
                        .map(told::checkedIn)
                        .orElse(told);
                worked(diary, session, live);
                committed(diary, session, delivery.commits());
                // Several conversations can be linked to one request: the first opened it, and another may have merged
                // it.
                delivery.pullRequests()
                        .forEach(request -> requests.merge(
                                request.address(),
                                request,
                                (first, later) -> !first.isMerged() && later.isMerged() ? later : first));
            }
        }
        merged(diary, requests.values());
        var openWork = new OpenWork(view, sessions, requests.values());
        for (Session session : sessions.reversed()) {
            if (diary.covers(session.updated())) {
                openWork.of(session)
                        .forEach(left -> diary.add(session.updated(), session.project(), Recap.Day::leftOpen, left));
            }
        }
        decided(diary, ledger, noted(diary, project, memories));
        return diary.recap();
    }

    private void worked(RecapDays diary, Session session, int[] live) throws IOException {
        Map<LocalDate, List<Integer>> days = Arrays.stream(live)
                .boxed()
                .filter(entry -> diary.covers(timeOf(entry)))
                .collect(Collectors.groupingBy(entry -> diary.dayOf(timeOf(entry))));
        for (List<Integer> day : days.values()) {
            Optional<Handoffs.Request> request = handoffs.firstRequest(
                    day.stream().mapToInt(Integer::intValue).toArray());
            Optional<String> topic = handoffs.title(session).or(() -> request.map(Handoffs.Request::text));
            int entry = request.map(Handoffs.Request::entry).orElse(day.getFirst());
            topic.ifPresent(text -> diary.add(
                    timeOf(entry),
                    session.project(),
                    Recap.Day::worked,
                    new Recap.Worked(
                            text,
                            session.id().id(),
                            session.id().client(),
                            session.branch(),
                            timeOf(entry),
                            Links.toEntry(view, entry))));
        }
    }

    private void committed(RecapDays diary, Session session, List<Delivery.Committed> commits) throws IOException {
        // An amended commit comes again with the same subject.
        Map<String, Delivery.Committed> latest = new LinkedHashMap<>();
        commits.forEach(commit -> latest.put(commit.subject().isEmpty() ? commit.id() : commit.subject(), commit));
        Map<Delivery.Committed, Spot> spots = new LinkedHashMap<>();
        for (Delivery.Committed commit : latest.values()) {
            if (diary.covers(commit.time())) {
                spots.put(
                        commit, new Spot(session.id(), Quote.keyOf(view.loader().load(commit.entry()))));
            }
        }
        Map<Spot, CodeState> states = codeStates.apply(spots.values());
        spots.forEach((commit, spot) -> {
            CodeState state = states.get(spot);
            if (state == null || state.state() != CodeState.State.REVERTED) {
                diary.add(
                        commit.time(),
                        session.project(),
                        Recap.Day::landed,
                        new Recap.Landed(
                                commit.id(),
                                commit.subject(),
                                state,
                                session.id().id(),
                                commit.time(),
                                Links.toEntry(view, commit.entry())));
            }
        });
    }

    private void merged(RecapDays diary, Collection<PullRequest> requests) {
        for (PullRequest request : requests) {
            Session session = view.sessionOf(request.entry());
            Instant time = request.merged();
            if (time != null) {
                diary.add(
                        time,
                        session.project(),
                        Recap.Day::landed,
                        new Recap.Landed(
                                null,
                                request.address(),
                                null,
                                session.id().id(),
                                time,
                                Links.toEntry(view, request.entry())));
            }
        }
    }

    /** Returns the hashes of the passages that those memories cite. */
    private static Set<String> noted(RecapDays diary, @Nullable String project, Map<String, List<Memory>> memories) {
        Set<String> cited = new HashSet<>();
        memories.forEach((owner, kept) -> {
            for (Memory memory : kept) {
                Instant written = memory.dates().recorded();
                if ((project == null || project.equals(owner))
                        && diary.covers(written)
                        && memory.isVouchedFor()
                        && memory.kind() != Kind.HANDOFF) {
                    cited.addAll(memory.cited());
                    diary.add(
                            written,
                            owner,
                            Recap.Day::noted,
                            new Recap.Noted(
                                    memory.id(),
                                    memory.kind(),
                                    memory.title(),
                                    written,
                                    "loci show " + memory.briefId()));
                }
            }
        });
        return cited;
    }

    private void decided(RecapDays diary, List<Decision> ledger, Set<String> toldByMemories) {
        for (Decision decision : ledger) {
            Quote evidence = decision.evidence();
            if (decision.inForce()
                    && decision.merit().unmistakable()
                    && diary.covers(decision.time())
                    && !toldByMemories.contains(evidence.source().sha256())) {
                diary.add(
                        decision.time(),
                        decision.project(),
                        Recap.Day::decided,
                        new Recap.Decided(
                                decision.id(),
                                decision.status(),
                                decision.statement(),
                                decision.time(),
                                Links.toQuote(view, new SessionId(decision.client(), decision.sessionId()), evidence)));
            }
        }
    }

    private Instant timeOf(int entry) {
        return Instant.ofEpochMilli(view.entries().millis(entry));
    }
}
