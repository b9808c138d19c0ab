package dev.loci.context;

import static java.util.Objects.requireNonNullElse;

import dev.loci.index.Entries;
import dev.loci.index.Links;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.Body;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.model.Sentences;
import dev.loci.model.Steps;
import dev.loci.model.Texts;
import dev.loci.project.WorkTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Derives handoffs from what is stored. Nothing waits for an end event, since those get lost. */
public final class Handoffs {
    /** The state of the work is at the end, so a long conversation costs no more than a short one. */
    private static final int LAST_ENTRIES = 400;

    private static final int MOST_FILES = 8;
    private static final int MOST_TODOS = 8;
    private static final int MOST_OTHERS = 3;
    private static final int LONGEST_REQUEST = 240;
    private static final int LONGEST_STATE = 1_500;

    /** A failure with this many commands after it was a probe or has been worked around. */
    private static final int COMMANDS_UNTIL_STALE = 5;

    private static final Pattern PULL_REQUEST = Pattern.compile("https://\\S+/(?:pull|merge_requests)/\\d+");

    /** For these, exit status 1 is an answer. */
    private static final Pattern LOOK_UP = Pattern.compile(
            "(?:rg|grep|ls|find|cat|test|diff|which|command|sed|git (?:diff|grep))\\s.*", Pattern.DOTALL);

    private final View view;

    public Handoffs(View view) {
        this.view = view;
    }

    /** The conversations that a person took part in, the latest first; null stands for all projects. */
    public List<Session> sessions(@Nullable String project) {
        return view.catalog().sessions().stream()
                .filter(session -> (project == null || session.project().equals(project))
                        && !session.automated()
                        && session.messages() > 1)
                .sorted(Comparator.comparing(Session::updated).reversed())
                .toList();
    }

    /** The latest of them in that work tree and on its branch. */
    public Optional<Session> latest(String project, WorkTree workTree) {
        return sessions(project).stream()
                .filter(session -> session.folder() != null && workTree.hosted(session.folder(), session.branch()))
                .findFirst();
    }

    public Handoff of(Session session) throws IOException {
        Entries entries = view.entries();
        int[] live = Arrays.stream(view.conversation(session))
                .filter(entry -> !entries.isUndone(entry) && !(entries.isSubagent(entry) && entries.isMessage(entry)))
                .toArray();
        View.Loader loader = view.loader();
        var work = new Work(session);
        for (int at = Math.max(0, live.length - LAST_ENTRIES); at < live.length; at++) {
            work.add(loader.load(live[at]));
        }
        OptionalInt opening = Arrays.stream(live).filter(entries::isMessage).findFirst();
        String first = opening.isEmpty()
                ? ""
                : request(loader.load(opening.getAsInt()).body().text());
        session.sources()
                .forEach(source -> work.pullRequests.addAll(
                        view.catalog().sources().get(source).summary().pullRequests()));
        // A title that is only the opening words says nothing more, and a fork's are its parent's.
        boolean titled = !session.title()
                .equals(view.catalog()
                        .sources()
                        .get(session.sources().getFirst())
                        .summary()
                        .opening());
        return new Handoff(
                session.id().id(),
                session.id().client(),
                session.project(),
                session.folder(),
                session.branch(),
                session.updated(),
                Sentences.first(work.reply, LONGEST_STATE),
                last(work.pullRequests, MOST_OTHERS),
                titled ? session.title() + " – " + first : first,
                work.unanswered,
                work.failing,
                work.todos,
                last(work.commits, MOST_OTHERS),
                last(work.files, MOST_FILES).reversed(),
                last(work.steps, MOST_OTHERS),
                Links.toSession(view.catalog(), session) + " --at " + session.messages());
    }

    private static String request(String text) {
        return Sentences.first(text, LONGEST_REQUEST).replaceAll("\\s+", " ");
    }

    private static List<String> last(Collection<String> items, int most) {
        return items.stream().skip(Math.max(0, items.size() - most)).toList();
    }

    /** The state of the work, as a conversation's entries go by. */
    private static final class Work {
        private final String folder;
        private final LinkedHashSet<String> files = new LinkedHashSet<>();
        private final Set<String> commits = new LinkedHashSet<>();
        private final Set<String> pullRequests = new LinkedHashSet<>();
        private final List<String> steps = new ArrayList<>();
        private List<String> todos = List.of();
        private String reply = "";
        private @Nullable String unanswered;
        private Body.@Nullable Command failing;
        private int commandsSinceFailure;

        Work(Session session) {
            this.folder = requireNonNullElse(session.folder(), "") + "/";
        }

        void add(Entry entry) {
            switch (entry.body()) {
                case Body.Message said when said.role() == Role.USER -> unanswered = request(said.text());
                case Body.Message said -> {
                    reply = said.text();
                    unanswered = said.form() == Body.Form.REMARK ? unanswered : null;
                }
                case Body.Command command -> ran(command);
                case Body.Edit edit -> {
                    List<String> paths = edit.paths().stream()
                            .map(path -> path.startsWith(folder) ? path.substring(folder.length()) : path)
                            .toList();
                    paths.forEach(files::addLast);
                    step(new Body.Edit(paths, ""));
                }
                case Body.Call call -> {
                    if (call.tool().equals(Body.Call.TODOS) && !entry.subagent()) {
                        todos = call.subject().lines().limit(MOST_TODOS).toList();
                    }
                }
            }
        }

        private void ran(Body.Command command) {
            if (LOOK_UP.matcher(command.line()).matches()) {
                return;
            }
            if (command.failed()) {
                failing = command;
                commandsSinceFailure = 0;
            } else if (failing != null
                    && (failing.line().equals(command.line())
                            || command.commit() != null
                            || ++commandsSinceFailure >= COMMANDS_UNTIL_STALE)) {
                failing = null;
            }
            if (command.commit() != null) {
                commits.add(command.commit()
                        .substring(0, Math.min(10, command.commit().length())));
            }
            if (command.line().contains(" pr create") || command.line().contains(" mr create")) {
                PULL_REQUEST.matcher(command.output()).results().forEach(url -> pullRequests.add(url.group()));
            }
            step(command);
        }

        private void step(Body body) {
            String step = Steps.describe(body, subject -> "`" + Texts.oneLine(subject, 70) + "`");
            if (steps.isEmpty() || !steps.getLast().equals(step)) {
                steps.add(step);
            }
        }
    }
}
