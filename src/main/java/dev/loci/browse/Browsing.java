package dev.loci.browse;

import dev.loci.handoff.Handoff;
import dev.loci.handoff.Handoffs;
import dev.loci.home.Caller;
import dev.loci.index.Entries;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Decisions;
import dev.loci.ledger.LedgerView;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.model.ClientId;
import dev.loci.project.Scope;
import dev.loci.sessions.Library;
import dev.loci.stores.Stores;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looking over the whole store again and again. What takes a pass over everything is done once for each state of the index. */
public final class Browsing {
    private static final int MOST_HANDOFFS = 6;

    /**
     * The store at a glance.
     *
     * @param projects the latest first
     * @param activity messages by day
     * @param left where the latest projects were left
     */
    public record Overview(
            int sessions,
            int messages,
            List<String> projects,
            List<ClientId> clients,
            Map<LocalDate, Integer> activity,
            List<Left> left) {}

    /** A project's last conversation, by its title. */
    public record Left(String title, Handoff handoff) {}

    /**
     * Which sessions to list. Null leaves a thing open.
     *
     * @param words must occur in the title
     * @param until the first instant that is left out
     */
    public record Shelf(
            @Nullable String project,
            @Nullable ClientId client,
            @Nullable Instant since,
            @Nullable Instant until,
            List<String> words) {
        boolean holds(Session session) {
            return (project == null || project.equals(session.project()))
                    && (client == null || client == session.id().client())
                    && (since == null || !session.updated().isBefore(since))
                    && (until == null || session.started().isBefore(until))
                    && (words.isEmpty() || hasAllWords(session.title().toLowerCase(Locale.ROOT)));
        }

        private boolean hasAllWords(String title) {
            return words.stream().allMatch(word -> title.contains(word.toLowerCase(Locale.ROOT)));
        }
    }

    private record Sorted(WeakReference<View> view, ZoneId zone, List<Session> latestFirst, Overview overview) {}

    private record Decided(WeakReference<View> view, Object state, List<Decision> all) {}

    private final Views views;
    private final MemoryAccess memories;
    private final Library library;
    private final SessionPages pages;
    private final Decisions decisions;
    private volatile @Nullable Sorted sorted;
    private volatile @Nullable Decided decided;

    public Browsing(Stores stores, Library library, Decisions decisions) {
        this.views = stores.views();
        this.memories = stores.memories();
        this.library = library;
        this.decisions = decisions;
        this.pages = new SessionPages(stores, library, decisions);
    }

    public SessionPages pages() {
        return pages;
    }

    public Overview overview(Caller caller) throws IOException {
        try (View view = views.stored(caller)) {
            return sorted(view, caller).overview();
        }
    }

    /** The projects with conversations, the latest first, and then those that have only memories. */
    public List<String> projects(Caller caller) throws IOException {
        MemoryAccess.Look look = memories.look(caller, new Scope.All(), null);
        return Stream.concat(
                        overview(caller).projects().stream(),
                        MemoryAccess.projectsOf(look.snapshot()).stream()
                                .map(look.projects()::present)
                                .sorted())
                .distinct()
                .toList();
    }

    /** The caller in the folder where the project was last worked on; nothing if it has none on this computer. */
    public Optional<Caller> callerIn(Caller caller, String project) throws IOException {
        try (View view = views.stored(caller)) {
            Stream<Path> worked = sorted(view, caller).latestFirst().stream()
                    .filter(session -> session.project().equals(project))
                    .map(Session::folder)
                    .distinct()
                    .flatMap(folder -> existing(folder).stream());
            return Stream.concat(worked, Stream.of(caller.environment().projectFolder()))
                    .filter(folder -> view.catalog().projects().of(folder).equals(project))
                    .findFirst()
                    .map(folder -> new Caller(
                            caller.environment().in(folder),
                            caller.progress(),
                            caller.warnings(),
                            caller.waitsForSync()));
        }
    }

    private static Optional<Path> existing(@Nullable String folder) {
        try {
            return Optional.ofNullable(folder)
                    .map(Path::of)
                    .filter(path -> path.isAbsolute() && Files.isDirectory(path));
        } catch (InvalidPathException ofAnotherSystem) {
            return Optional.empty();
        }
    }

    public boolean isStored(Caller caller, String session) throws IOException {
        try (View view = views.stored(caller)) {
            return !view.catalog().find(session).isEmpty();
        }
    }

    /** The latest first, and those without messages last. */
    public Library.Sessions sessions(Caller caller, Shelf shelf, int skip, int limit) throws IOException {
        try (View view = views.stored(caller)) {
            List<Session> matching = sorted(view, caller).latestFirst().stream()
                    .filter(shelf::holds)
                    .toList();
            return new Library.Sessions(
                    matching.stream()
                            .skip(skip)
                            .limit(limit)
                            .map(session -> library.info(view, session))
                            .toList(),
                    matching.size());
        }
    }

    /** Every project's ledger, the latest entry first. */
    public List<Decision> decisions(Caller caller) throws IOException {
        try (View view = views.stored(caller)) {
            LedgerView look = decisions.ledgers(caller, view);
            Decided known = decided;
            if (known == null || !known.view().refersTo(view) || !known.state().equals(look.state())) {
                known = new Decided(new WeakReference<>(view), look.state(), List.copyOf(look.all(null)));
                decided = known;
            }
            return known.all();
        }
    }

    private Sorted sorted(View view, Caller caller) throws IOException {
        ZoneId zone = caller.environment().clock().getZone();
        Sorted known = sorted;
        if (known == null || !known.view().refersTo(view) || !known.zone().equals(zone)) {
            List<Session> sessions = view.catalog().sessions().stream()
                    .sorted(Comparator.comparing((Session session) -> session.messages() > 0)
                            .thenComparing(Session::updated)
                            .reversed())
                    .toList();
            var overview = new Overview(
                    sessions.size(),
                    sessions.stream().mapToInt(Session::messages).sum(),
                    sessions.stream().map(Session::project).distinct().toList(),
                    sessions.stream()
                            .map(it -> it.id().client())
                            .distinct()
                            .sorted()
                            .toList(),
                    activity(view.entries(), zone),
                    left(view));
            known = new Sorted(new WeakReference<>(view), zone, sessions, overview);
            sorted = known;
        }
        return known;
    }

    private static Map<LocalDate, Integer> activity(Entries entries, ZoneId zone) {
        Map<LocalDate, Integer> days = new HashMap<>();
        for (int entry = 0; entry < entries.count(); entry++) {
            if (entries.isMessage(entry) && !entries.isCopy(entry)) {
                days.merge(LocalDate.ofInstant(Instant.ofEpochMilli(entries.millis(entry)), zone), 1, Integer::sum);
            }
        }
        return days;
    }

    private static List<Left> left(View view) throws IOException {
        var handoffs = new Handoffs(view);
        Set<String> projects = new HashSet<>();
        List<Left> left = new ArrayList<>();
        for (Session session : handoffs.sessions(null)) {
            if (left.size() < MOST_HANDOFFS && projects.add(session.project())) {
                left.add(new Left(session.title(), handoffs.of(session)));
            }
        }
        return left;
    }
}
