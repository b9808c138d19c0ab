package dev.loci.index;

import static java.util.Objects.requireNonNullElse;

import dev.loci.model.Body;
import dev.loci.model.FileId;
import dev.loci.model.Project;
import dev.loci.model.Role;
import dev.loci.model.SessionId;
import dev.loci.model.Summary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sessions of a view, put together from its sources. */
public final class Catalog {
    private static final int SHORTEST_ID = 8;

    private final List<Source> sources;
    private final ProjectNames projectNames;
    private final List<Session> sessions = new ArrayList<>();
    private final int[] sessionOfSource;
    private final TreeSet<String> sortedIds = new TreeSet<>();

    Catalog(List<Source> sources, Entries entries, Map<String, String> renamed) {
        this.sources = sources;
        this.projectNames = new ProjectNames(sources, renamed);
        this.sessionOfSource = new int[sources.size()];
        groupByRoot().forEach((id, numbers) -> {
            numbers.forEach(number -> sessionOfSource[number] = sessions.size());
            sessions.add(describe(id, numbers, entries));
        });
    }

    public List<Source> sources() {
        return sources;
    }

    /** In no meaningful order, but always the same one. */
    public List<Session> sessions() {
        return Collections.unmodifiableList(sessions);
    }

    public Session sessionOf(int source) {
        return sessions.get(sessionOfSource[source]);
    }

    /** That project alone, or if it is null, every project that has sessions. */
    public List<String> projectsWithin(@Nullable String project) {
        return project == null
                ? sessions.stream().map(Session::project).distinct().toList()
                : List.of(project);
    }

    public ProjectNames projectNames() {
        return projectNames;
    }

    /** The sessions with that id or, failing that, with an id that starts so. A subagent's id leads to its parent. */
    public List<Session> find(String id) {
        List<Session> exact = matching(id::equals);
        return exact.isEmpty() && !id.isEmpty() ? matching(other -> other.startsWith(id)) : exact;
    }

    /** The shortest start of the session's id that names no other. */
    public String shortId(Session session) {
        String id = session.id().id();
        int length = SHORTEST_ID;
        for (String neighbour : Arrays.asList(sortedIds().lower(id), sortedIds().higher(id))) {
            while (neighbour != null && length < id.length() && id.regionMatches(0, neighbour, 0, length)) {
                length++;
            }
        }
        return id.substring(0, Math.min(length, id.length()));
    }

    private synchronized NavigableSet<String> sortedIds() {
        if (sortedIds.isEmpty()) {
            sources.forEach(source -> sortedIds.add(source.file().session().id()));
        }
        return sortedIds;
    }

    private List<Session> matching(Predicate<String> id) {
        return IntStream.range(0, sources.size())
                .filter(number -> id.test(sources.get(number).file().session().id()))
                .map(number -> sessionOfSource[number])
                .distinct()
                .mapToObj(sessions::get)
                .toList();
    }

    /** A subagent belongs to the topmost of its ancestors that is stored. */
    private Map<SessionId, List<Integer>> groupByRoot() {
        Map<SessionId, FileId> transcripts = new HashMap<>();
        for (Source source : sources) {
            if (source.file().transcript()) {
                transcripts.putIfAbsent(source.file().session(), source.file());
            }
        }
        Map<SessionId, List<Integer>> groups = new LinkedHashMap<>();
        for (int number = 0; number < sources.size(); number++) {
            FileId root = sources.get(number).file();
            // The count ends a circle of parents, which only a forged file can have.
            for (int steps = 0; root.parent() != null && steps < transcripts.size(); steps++) {
                FileId parent = transcripts.get(new SessionId(root.session().client(), root.parent()));
                if (parent == null) {
                    break;
                }
                root = parent;
            }
            groups.computeIfAbsent(root.session(), _ -> new ArrayList<>()).add(number);
        }
        return groups;
    }

    private Session describe(SessionId id, List<Integer> numbers, Entries entries) {
        if (numbers.size() > 1) {
            numbers.sort(Comparator.comparing(
                            (Integer number) -> !sources.get(number).file().transcript())
                    .thenComparing(
                            number -> !sources.get(number).file().session().equals(id))
                    .thenComparing(number -> sources.get(number).summary().entries() == 0)
                    .thenComparing(number -> sources.get(number).begun())
                    .thenComparing(number -> !sources.get(number).current()));
        }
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
            if (source.file().transcript() && source.file().session().equals(id)) {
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
                sessions.size(),
                id,
                projectNames.of(placed),
                placed.folder(),
                branch,
                requireNonNullElse(title, requireNonNullElse(main.summary().opening(), "(no messages)")),
                empty ? main.begun() : Instant.ofEpochMilli(first),
                empty ? main.begun() : Instant.ofEpochMilli(last),
                messages,
                automated,
                List.copyOf(numbers));
    }
}
