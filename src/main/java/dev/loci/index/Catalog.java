package dev.loci.index;

import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.CacheFile;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.model.Body;
import dev.loci.model.LociException;
import dev.loci.model.Project;
import dev.loci.model.Role;
import dev.loci.model.SessionId;
import dev.loci.model.Summary;
import dev.loci.project.Projects;
import dev.loci.project.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sessions of a view, put together from its sources. */
public final class Catalog {
    private static final int SHORTEST_ID = 8;
    private static final int MOST_CHOICES = 5;
    private static final String NOTHING_STORED =
            "No conversations are stored yet. Run `loci setup`, or `loci import PATH`.";
    private static final String NO_CONVERSATIONS =
            "' has no conversations. Add --all-projects, or pick one of `loci projects` with --project.";

    private final List<Source> sources;
    private final Projects projects;
    private final Families families;
    private final List<Session> sessions;
    private final List<String> projectsInUse;
    private final int[] projectOfSession;
    /** The numbers of the sources, in the order of their sessions' ids. */
    private int @Nullable [] byId;

    Catalog(List<Source> sources, Entries entries, Projects projects) {
        this.sources = sources;
        this.projects = projects;
        families = new Families(sources);
        sessions = new LazyList<>(families.count(), session -> describe(session, entries));
        Map<String, Integer> numbers = new LinkedHashMap<>();
        projectOfSession = sessions.stream()
                .mapToInt(session -> numbers.computeIfAbsent(session.project(), _ -> numbers.size()))
                .toArray();
        projectsInUse = List.copyOf(numbers.keySet());
    }

    Catalog(CacheFile.In in, List<Source> sources, Entries entries, Projects projects) {
        this.sources = sources;
        this.projects = projects;
        families = new Families(in);
        sessions = new LazyList<>(families.count(), session -> describe(session, entries));
        projectsInUse = List.copyOf(in.texts());
        projectOfSession = in.ints();
        byId = in.ints();
    }

    void save(CacheFile.Out out) {
        families.save(out);
        out.texts(projectsInUse);
        out.ints(projectOfSession);
        out.ints(byId());
    }

    public List<Source> sources() {
        return sources;
    }

    /** In no meaningful order, but always the same one. */
    public List<Session> sessions() {
        return sessions;
    }

    /** The sessions of that project or, if it is null, of all. */
    public List<Session> sessionsWithin(@Nullable String project) {
        if (project == null) {
            return sessions;
        }
        int wanted = projectsInUse.indexOf(project);
        List<Session> within = new ArrayList<>();
        for (int session = 0; session < projectOfSession.length; session++) {
            if (projectOfSession[session] == wanted) {
                within.add(sessions.get(session));
            }
        }
        return within;
    }

    Session sessionOf(int source) {
        return sessions.get(families.sessionOf(source));
    }

    /** That project alone, or if it is null, every project that has sessions. */
    public List<String> projectsWithin(@Nullable String project) {
        return project == null ? projectsInUse : List.of(project);
    }

    public Projects projects() {
        return projects;
    }

    /** The project that a scope means, which may have no sessions; null for all projects. */
    public @Nullable String project(Scope scope, Environment environment) {
        return projects.in(scope, environment, () -> projectsInUse);
    }

    /** The sessions with that id or, failing that, with an id that starts so. A subagent's id leads to its parent. */
    public List<Session> find(String id) {
        int[] order = byId();
        int first = idsBefore(id);
        int end = idsBefore(id + '\0');
        if (first == end && !id.isEmpty()) {
            end = idsBefore(id + Character.MAX_VALUE);
        }
        return Arrays.stream(order, first, end)
                .sorted()
                .map(families::sessionOf)
                .distinct()
                .mapToObj(sessions::get)
                .toList();
    }

    /** The shortest start of the session's id that names no other. */
    public String shortId(Session session) {
        String id = session.id().id();
        int[] order = byId();
        int length = SHORTEST_ID;
        for (int place : new int[] {idsBefore(id) - 1, idsBefore(id + '\0')}) {
            String neighbour = place < 0 || place == order.length ? "" : idOf(order[place]);
            while (length < id.length() && id.regionMatches(0, neighbour, 0, length)) {
                length++;
            }
        }
        return id.substring(0, Math.min(length, id.length()));
    }

    /** How many sources have an id that sorts before this text. */
    private int idsBefore(String text) {
        int[] order = byId();
        int low = 0;
        for (int high = order.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (idOf(order[middle]).compareTo(text) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private synchronized int[] byId() {
        if (byId == null) {
            byId = IntStream.range(0, sources.size())
                    .boxed()
                    .sorted(Comparator.comparing(this::idOf))
                    .mapToInt(Integer::intValue)
                    .toArray();
        }
        return byId;
    }

    private String idOf(int source) {
        return sources.get(source).file().session().id();
    }

    private Session describe(int session, Entries entries) {
        SessionId id = sources.get(families.headOf(session)).file().session();
        List<Integer> numbers = families.membersOf(session);
        Source main = sources.get(numbers.getFirst());
        Source placed = main;
        String title = null;
        String branch = null;
        boolean interactive = false;
        int messages = 0;
        int prompts = 0;
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (int number : numbers) {
            Source source = sources.get(number);
            placed = placed.project().equals(Project.UNKNOWN) ? source : placed;
            if (!source.file().transcript() && source.title() != null) {
                title = source.title();
            } else if (source.file().transcript() && source.file().session().equals(id)) {
                title = source.title() != null
                        ? source.title()
                        : source.summary().title() != null ? source.summary().title() : title;
                branch = source.summary().branch() != null ? source.summary().branch() : branch;
                interactive |= source.summary().run() == Summary.Run.INTERACTIVE;
            }
            for (int entry = entries.firstOf(number); entry < entries.firstOf(number + 1); entry++) {
                Body.Form form = entries.form(entry);
                // A fork's inherited prompts count here, since its own prompt replies to them.
                prompts += form != null && form.role() == Role.USER && source.current() ? 1 : 0;
                if (!entries.isCopy(entry)) {
                    messages += form == null ? 0 : 1;
                    first = Math.min(first, entries.millis(entry));
                    last = Math.max(last, entries.millis(entry));
                }
            }
        }
        boolean empty = first > last;
        boolean automated = main.file().transcript()
                && !interactive
                && (main.summary().run() != Summary.Run.HEADLESS || prompts <= 1);
        return new Session(
                session,
                id,
                projects.of(placed.folder(), placed.project()),
                placed.folder(),
                branch,
                requireNonNullElse(title, requireNonNullElse(main.summary().opening(), "(no messages)")),
                empty ? main.begun() : Instant.ofEpochMilli(first),
                empty ? main.begun() : Instant.ofEpochMilli(last),
                messages,
                automated,
                numbers);
    }

    /** The project of a scope, with a warning if it has no conversations. Null stands for all. */
    public @Nullable String projectFor(Caller caller, Scope scope) {
        String project = project(scope, caller.environment());
        explainIfEmpty(project, caller);
        return project;
    }

    /** An empty result is a puzzle unless we say where we looked. */
    public void explainIfEmpty(@Nullable String project, Caller caller) {
        if (sessions().isEmpty()) {
            caller.warnings().accept(NOTHING_STORED);
        } else if (project != null && !projectsWithin(null).contains(project)) {
            caller.warnings().accept("The project '" + project + NO_CONVERSATIONS);
        }
    }

    public static boolean isAboutAnEmptyScope(String warning) {
        return warning.equals(NOTHING_STORED) || warning.endsWith(NO_CONVERSATIONS);
    }

    public Optional<Session> session(SessionId id) {
        return find(id.id()).stream().filter(session -> session.id().equals(id)).findFirst();
    }

    /** The one session whose id starts so. It is an error if none does, or several do. */
    public Session only(String id) {
        return only(id, find(id));
    }

    public static Session only(String id, List<Session> sessions) {
        if (sessions.isEmpty()) {
            throw LociException.notFound(
                    "Nothing has the id '%s'. `loci sessions --all-projects` lists the sessions.".formatted(id));
        }
        if (sessions.size() > 1) {
            throw LociException.usage("'%s' is the start of several ids. Give more of it:%s"
                    .formatted(
                            id,
                            sessions.stream()
                                    .limit(MOST_CHOICES)
                                    .map(session -> "\n  " + session.id().id() + "  " + session.title())
                                    .collect(Collectors.joining())));
        }
        return sessions.getFirst();
    }
}
