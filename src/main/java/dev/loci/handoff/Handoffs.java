package dev.loci.handoff;

import dev.loci.code.Delivery;
import dev.loci.code.Places;
import dev.loci.code.PullRequest;
import dev.loci.code.Turns;
import dev.loci.fixes.OpenFailure;
import dev.loci.index.Entries;
import dev.loci.index.Links;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.ledger.Prompts;
import dev.loci.model.Body;
import dev.loci.project.WorkTree;
import dev.loci.text.Sentences;
import dev.loci.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Derives handoffs from what is stored. Nothing waits for an end event, since those get lost. */
public final class Handoffs {
    /** The state of the work is at the end, so a long conversation costs no more than a short one. */
    private static final int LAST_ENTRIES = 400;

    private static final int MOST_FILES = 8;
    private static final int MOST_OTHERS = 3;
    private static final int LONGEST_STATE = 1_500;

    /** What the person asked for, and the number in the view of the message. */
    public record Request(String text, int entry) {}

    private final View view;

    public Handoffs(View view) {
        this.view = view;
    }

    /** The conversations that a person took part in, the latest first; null stands for all projects. */
    public List<Session> sessions(@Nullable String project) {
        return view.catalog().sessionsWithin(project).stream()
                .filter(session -> !session.automated()
                        && session.messages() > (Turns.usedTools(view, session) ? 0 : 1)
                        && hasOwnMessage(session))
                .sorted(Comparator.comparing(Session::updated).reversed())
                .toList();
    }

    /** The latest of them in that work tree and on its branch, or else on that branch in any clone or worktree. */
    public Optional<Session> latest(String project, WorkTree workTree) {
        List<Session> sessions = sessions(project);
        return sessions.stream()
                .filter(session -> session.folder() != null && workTree.hosted(session.folder(), session.branch()))
                .findFirst()
                .or(() -> sessions.stream()
                        .filter(session -> workTree.isOn(session.branch()))
                        .findFirst());
    }

    /** By the conversations alone. */
    public Handoff of(Session session) throws IOException {
        return of(session, Optional.empty());
    }

    /** Checked against the project's repository, as it is seen from that folder. */
    public Handoff of(Session session, Path folder) throws IOException {
        return of(session, Places.root(view.catalog(), session, folder));
    }

    private Handoff of(Session session, Optional<Path> workTree) throws IOException {
        int[] live = live(session);
        int[] end = Arrays.copyOfRange(live, Math.max(0, live.length - LAST_ENTRIES), live.length);
        View.Loader loader = view.loader();
        var work = new WorkState(session);
        for (int entry : end) {
            work.add(loader.load(entry));
        }
        Delivery told = Delivery.read(view, session, end);
        Delivery delivery = workTree.map(told::checkedIn).orElse(told);
        String first = firstRequest(live).map(Request::text).orElse("");
        String goal = Stream.concat(title(session).stream(), Stream.of(first))
                .filter(part -> !part.isEmpty())
                .distinct()
                .collect(Collectors.joining(" – "));
        String last = work.answeredRequest();
        return new Handoff(
                session.id().id(),
                session.id().client(),
                session.project(),
                session.folder(),
                session.branch(),
                session.updated(),
                Sentences.first(work.said, LONGEST_STATE),
                work.midway,
                work.midway || work.unanswered() != null
                        ? null
                        : Excerpts.closingQuestion(work.said).orElse(null),
                addresses(delivery, false),
                addresses(delivery, true),
                goal,
                first.equals(last) ? null : last,
                work.unanswered(),
                OpenFailure.in(view, session, end).orElse(null),
                work.todos(),
                last(
                        delivery.commits().stream()
                                .map(commit -> Texts.start(commit.id(), 10))
                                .distinct()
                                .toList(),
                        MOST_OTHERS),
                last(work.files, MOST_FILES).reversed(),
                last(work.steps, MOST_OTHERS),
                Links.toSession(view.catalog(), session) + " --at " + session.messages());
    }

    /** A session's entries, without what was taken back and what subagents said. */
    public int[] live(Session session) {
        Entries entries = view.entries();
        return Arrays.stream(view.conversation(session))
                .filter(entry -> !entries.isUndone(entry) && !(entries.isSubagent(entry) && entries.isMessage(entry)))
                .toArray();
    }

    /** The first among those entries that says what it is about. A plan that the person had carried out is one. */
    public Optional<Request> firstRequest(int[] stretch) throws IOException {
        View.Loader loader = view.loader();
        for (int entry : stretch) {
            Body.Form form = view.entries().form(entry);
            String text = form == Body.Form.PROMPT || form == Body.Form.PLAN
                    ? loader.load(entry).body().text()
                    : "";
            if (Prompts.saysWhatItIsAbout(text)) {
                return Optional.of(new Request(Excerpts.ofRequest(text), entry));
            }
        }
        return Optional.empty();
    }

    /** Nothing if the title is only the opening words, which say no more than the request and in a fork are its parent's. */
    public Optional<String> title(Session session) {
        String opening = view.catalog()
                .sources()
                .get(session.sources().getFirst())
                .summary()
                .opening();
        return Optional.of(session.title()).filter(title -> opening != null && !title.equals(opening));
    }

    /** Clients warm their subagents up before anyone has typed a word. */
    private boolean hasOwnMessage(Session session) {
        Entries entries = view.entries();
        return session.sources().stream()
                .anyMatch(source -> IntStream.range(entries.firstOf(source), entries.firstOf(source + 1))
                        .anyMatch(entry -> entries.isMessage(entry) && !entries.isSubagent(entry)));
    }

    private static List<String> addresses(Delivery delivery, boolean merged) {
        return last(
                delivery.pullRequests().stream()
                        .filter(request -> request.isMerged() == merged)
                        .map(PullRequest::address)
                        .toList(),
                MOST_OTHERS);
    }

    private static List<String> last(Collection<String> items, int most) {
        return items.stream().skip(Math.max(0, items.size() - most)).toList();
    }
}
