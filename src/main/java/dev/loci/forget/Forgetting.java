package dev.loci.forget;

import dev.loci.blackboard.Blackboard;
import dev.loci.capture.Capture;
import dev.loci.home.Caller;
import dev.loci.home.HomeFile;
import dev.loci.index.Catalog;
import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Decisions;
import dev.loci.ledger.Review;
import dev.loci.ledger.Reviews;
import dev.loci.memory.Memory;
import dev.loci.memory.mif.Ids;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.model.Project;
import dev.loci.project.Projects;
import dev.loci.project.Scope;
import dev.loci.project.Viewpoint;
import dev.loci.project.Wing;
import dev.loci.redact.Eraser;
import dev.loci.redact.Fingerprint;
import dev.loci.stores.Stores;
import dev.loci.vault.Revision;
import dev.loci.vault.Tombstone;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultSearch;
import dev.loci.vectors.Embedding;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Forgetting: saying what would go, removing it, and checking that it has gone. */
public final class Forgetting {
    /** What the person wants forgotten. */
    public sealed interface Target {
        /** One session, by its id or the start of it. */
        record OneSession(String id) implements Target {}

        /** One memory, likewise. */
        record OneMemory(String id) implements Target {}

        /** A project's sessions and memories. */
        record WholeProject(String name) implements Target {}

        /** The sessions that were under way at any time in the period, whole. */
        record Period(Scope scope, Instant from, Instant until) implements Target {}

        /** A literal text, wherever it is. */
        record Text(String text) implements Target {}
    }

    /** A session or memory that is affected. Its JSON is a promise to scripts. */
    public record Item(Tombstone.Kind kind, @Nullable ClientId client, String id, String project, String title) {}

    /**
     * What would go.
     *
     * @param forks the sessions that stay, and repeat turns of those that go
     * @param places for a text, the files that hold it; an original goes by its client's path
     * @param originals where the clients kept the files that are affected
     */
    public record Plan(
            List<Item> items, List<Item> forks, List<Place> places, List<String> originals, Tombstones tombstones) {
        public boolean isAboutText() {
            return !tombstones.texts().isEmpty();
        }
    }

    /** What a search finds afterwards. */
    public record Outcome(HomeScan scan, List<Place> beyondReach) {}

    private final Stores stores;
    private final Vault vault;
    private final Views views;
    private final Decisions decisions;
    private final MemoryAccess memories;
    private final Erasing erasing;
    private final Excluding excluding;

    public Forgetting(Stores stores, Capture capture, Embedding embedding, Decisions decisions) {
        this.stores = stores;
        this.vault = stores.vault();
        this.views = stores.views();
        this.decisions = decisions;
        this.memories = stores.memories();
        this.excluding = new Excluding(vault, capture, stores.register());
        this.erasing = new Erasing(stores, capture, embedding);
    }

    public Excluding excluding() {
        return excluding;
    }

    /** Finishes an interrupted run, and erases what has been in the bin for long enough. It waits that long for a run that is under way. */
    public void catchUp(Caller caller, Duration patience) throws IOException {
        erasing.catchUp(caller, patience);
    }

    /** Forgets what another home has forgotten. */
    public void adopt(Caller caller, Tombstones theirs) throws IOException {
        erasing.change(caller, ours -> ours.and(theirs));
    }

    /** It syncs first, so that nothing waits to be captured, and changes nothing else. */
    public Plan plan(Caller caller, Target target, boolean atOnce) throws IOException {
        var draft = new Draft(caller, atOnce ? Tombstone.State.ERASED : Tombstone.State.BINNED);
        try (View view = views.synced(caller)) {
            Catalog catalog = view.catalog();
            switch (target) {
                case Target.Text(String text) -> {
                    return planText(caller, text);
                }
                case Target.OneSession(String id) -> {
                    if (!atOnce || !catalog.find(id).isEmpty() || !draft.addBinned(matching(target))) {
                        draft.add(view, List.of(catalog.only(id)));
                    }
                }
                case Target.OneMemory(String id) -> {
                    if (!atOnce || !draft.addBinned(matching(target))) {
                        draft.add(memories.store(caller).snapshot().find(id));
                    }
                }
                case Target.WholeProject(String name) -> addProject(caller, view, name, draft, atOnce);
                case Target.Period(Scope scope, Instant from, Instant until) -> {
                    String project = catalog.projectFor(caller, scope);
                    draft.add(
                            view,
                            catalog.sessions().stream()
                                    .filter(session -> (project == null || project.equals(session.project()))
                                            && session.started().isBefore(until)
                                            && !session.updated().isBefore(from))
                                    .toList());
                }
            }
        }
        if (draft.items.isEmpty()) {
            throw LociException.notFound("Nothing that is stored matches, so nothing was forgotten.");
        }
        return new Plan(
                draft.items, draft.forks, List.of(), draft.originals, new Tombstones(draft.tombstones, List.of()));
    }

    /** The caller has stopped the worker, whose threads could write again what they still hold. */
    public Outcome carryOut(Caller caller, Plan plan) throws IOException {
        MemoryStore store = memories.store(caller);
        Eraser wanted = plan.isAboutText()
                ? plan.tombstones().eraser()
                : Erasing.idsOf(plan.tombstones().items());
        List<Place> remotes = BeyondReach.remotes(store, wanted);
        erasing.change(caller, stored -> stored.withDecision(plan.tombstones()));
        caller.progress().report("Scanning what is stored", 0, 0);
        var files = new HomeFiles(stores.home(), store.root());
        String remedy = plan.isAboutText()
                ? "Names, paths and settings are not changed. Forget the session or project, or edit the file."
                : "It names what was forgotten, as a fork or a citing memory does. Forget it too if it tells too much.";
        HomeScan scan;
        try (View view = views.stored(caller)) {
            scan = HomeScan.of(files, vault, view, wanted, remedy);
        }
        if (plan.isAboutText()) {
            scan = scan.and(BeyondReach.history(store, wanted));
        } else {
            boolean binned =
                    plan.tombstones().items().stream().anyMatch(item -> item.state() == Tombstone.State.BINNED);
            // A segment of a session that stays is also reported as that session's original.
            scan = scan.except(file -> files.treatmentOf(file) == HomeFile.Forget.HOLDS_IDS
                    || (binned
                            && (file.startsWith(vault.binFolder()) || file.startsWith(vault.path(HomeFile.SEGMENTS)))));
        }
        return new Outcome(
                scan,
                Stream.concat(
                                (plan.isAboutText()
                                                ? BeyondReach.clientFiles(plan.originals(), wanted)
                                                : BeyondReach.clientFiles(plan.originals()))
                                        .stream(),
                                remotes.stream())
                        .toList());
    }

    /** The tombstones that hold, the latest first. */
    public List<Tombstone> forgotten() throws IOException {
        return vault.tombstones().items().stream()
                .filter(Tombstone::holds)
                .sorted(Comparator.comparing(Tombstone::time).reversed())
                .toList();
    }

    /**
     * Brings back what is in the bin. What was erased may be captured or imported again.
     *
     * @return the tombstones as they were
     */
    public List<Tombstone> bringBack(Caller caller, Target target) throws IOException {
        List<Tombstone> chosen = matching(target);
        if (chosen.isEmpty()) {
            throw LociException.notFound("Nothing that was forgotten matches. `loci forget --list` shows what was.");
        }
        var lifted = new Tombstones(
                chosen.stream()
                        .map(item -> item.decided(Tombstone.State.LIFTED, now(caller)))
                        .toList(),
                List.of());
        erasing.change(caller, stored -> stored.withDecision(lifted));
        return chosen;
    }

    private List<Tombstone> matching(Target target) throws IOException {
        return switch (target) {
            case Target.OneSession(String id) -> withId(Tombstone.Kind.SESSION, id);
            case Target.OneMemory(String id) -> withId(Tombstone.Kind.MEMORY, id);
            case Target.WholeProject(String name) -> ofProject(name);
            case Target.Period _ ->
                throw LociException.usage(
                        "Bring sessions back with --session or --project. `loci forget --list` shows them.");
            case Target.Text _ -> throw LociException.usage("A text that was forgotten cannot be brought back.");
        };
    }

    private List<Tombstone> withId(Tombstone.Kind kind, String id) throws IOException {
        List<Tombstone> all = vault.tombstones().holding(kind);
        List<Tombstone> exact =
                all.stream().filter(item -> item.id().equals(id)).toList();
        List<Tombstone> found = exact.isEmpty() && !id.isEmpty()
                ? all.stream()
                        .filter(item -> item.id().startsWith(id)
                                || (kind == Tombstone.Kind.MEMORY
                                        && Ids.brief(item.id()).equals(id)))
                        .toList()
                : exact;
        if (found.size() > 1) {
            throw LociException.usage("'%s' is the start of several forgotten ids. Give more of it.".formatted(id));
        }
        return found;
    }

    private List<Tombstone> ofProject(String name) throws IOException {
        Projects projects = stores.register().read();
        List<Tombstone> exact = forgotten().stream()
                .filter(item -> projects.areOne(item.project(), name))
                .toList();
        List<Tombstone> found = exact.isEmpty()
                ? forgotten().stream()
                        .filter(item -> Project.shortName(item.project()).equalsIgnoreCase(name))
                        .toList()
                : exact;
        if (found.stream()
                        .map(item -> projects.present(item.project()))
                        .distinct()
                        .count()
                > 1) {
            throw LociException.usage("'%s' could be several forgotten projects. Give the full name.".formatted(name));
        }
        return found;
    }

    private void addProject(Caller caller, View view, String name, Draft draft, boolean atOnce) throws IOException {
        MemoryAccess.Look look = memories.look(caller, new Scope.Named(name), null);
        Viewpoint viewpoint = look.viewpoint();
        String project = viewpoint.home().toString();
        draft.add(view, view.catalog().sessionsWithin(project));
        for (Memory memory : look.snapshot().memories()) {
            if (memory.wing().isProject() && viewpoint.owns(memory.wing())) {
                draft.add(memory, project);
            }
        }
        for (Wing wing : viewpoint.names()) {
            if (wing.isProject() && !new Blackboard(look.store(), List.of(wing)).isEmpty()) {
                draft.addNotes(wing, project);
            }
        }
        viewpoint.borrowed().stream()
                .map(Wing::toString)
                .filter(MemoryAccess.projectsOf(look.snapshot())::contains)
                .forEach(other -> caller.warnings()
                        .accept(
                                "The memories of '%s' stay, since they may be another project's. `loci forget --project %<s` takes them."
                                        .formatted(other)));
        if (atOnce) {
            draft.addBinned(ofProject(project));
        }
    }

    private Plan planText(Caller caller, String text) throws IOException {
        List<Fingerprint> spellings = Fingerprint.ofSpellings(text);
        FormatGuard.checkText(text);
        caller.progress().report("Looking for the text", 0, 0);
        var tombstones = new Tombstones(List.of(), spellings);
        List<Place> places = new ArrayList<>();
        List<String> originals = new ArrayList<>();
        FormatGuard.checkMemories(memories.store(caller).snapshot().memories(), tombstones.eraser());
        for (VaultSearch.Hit hit : VaultSearch.find(vault, tombstones.eraser())) {
            FormatGuard.checkTranscript(vault, stores.clients(), hit.manifest(), tombstones.eraser());
            places.add(new Place(Place.Kind.FILE, hit.manifest().current().path(), hit.places(), ""));
            hit.manifest().revisions().stream().map(Revision::path).forEach(originals::add);
        }
        originals.addAll(VaultSearch.alteredOriginals(vault));
        places.addAll(HomeScan.looseFiles(
                new HomeFiles(stores.home(), memories.store(caller).root()), tombstones.eraser()));
        return new Plan(List.of(), List.of(), places, originals, tombstones);
    }

    private static Instant now(Caller caller) {
        return caller.environment().clock().instant().truncatedTo(ChronoUnit.MILLIS);
    }

    /** The sessions and memories gathered for a plan. */
    private final class Draft {
        private final Tombstone.State state;
        private final Caller caller;
        private final Instant time;
        private final List<Item> items = new ArrayList<>();
        private final List<Item> forks = new ArrayList<>();
        private final List<Tombstone> tombstones = new ArrayList<>();
        private final List<String> originals = new ArrayList<>();

        Draft(Caller caller, Tombstone.State state) {
            this.caller = caller;
            this.state = state;
            this.time = now(caller);
        }

        void add(View view, List<Session> sessions) throws IOException {
            List<Decision> reviewed =
                    new Reviews(stores.home(), stores.publisher()).all().isEmpty()
                            ? List.of()
                            : decisions.ledgers(caller, view).all(null).stream()
                                    .filter(decision -> decision.review() != Review.Verdict.UNREVIEWED)
                                    .toList();
            for (Session fork : Forks.of(view, sessions)) {
                forks.add(new Item(
                        Tombstone.Kind.SESSION, fork.id().client(), fork.id().id(), fork.project(), fork.title()));
            }
            for (Session session : sessions) {
                String id = session.id().id();
                List<Source> sources = session.sources().stream()
                        .map(view.catalog().sources()::get)
                        .toList();
                sources.forEach(source -> originals.add(source.path()));
                List<String> subagents = sources.stream()
                        .map(source -> source.file().session().id())
                        .filter(other -> !other.equals(id))
                        .distinct()
                        .toList();
                List<String> reviews = reviewed.stream()
                        .filter(decision -> decision.sessionId().equals(id))
                        .map(Decision::id)
                        .toList();
                add(
                        new Tombstone(
                                Tombstone.Kind.SESSION,
                                session.id().client(),
                                id,
                                session.project(),
                                subagents,
                                reviews,
                                Forks.turnsOf(view, session),
                                state,
                                time),
                        session.title());
            }
        }

        void add(Memory memory) throws IOException {
            add(memory, stores.register().read().present(memory.wing().toString()));
        }

        void add(Memory memory, String project) {
            add(
                    new Tombstone(
                            Tombstone.Kind.MEMORY,
                            null,
                            memory.id(),
                            project,
                            List.of(),
                            List.of(),
                            List.of(),
                            state,
                            time),
                    memory.title());
        }

        void addNotes(Wing wing, String project) {
            add(
                    new Tombstone(
                            Tombstone.Kind.BLACKBOARD,
                            null,
                            wing.toString(),
                            project,
                            List.of(),
                            List.of(),
                            List.of(),
                            state,
                            time),
                    "(its notes)");
        }

        /** False if none of them is in the bin. */
        boolean addBinned(List<Tombstone> forgotten) {
            List<Tombstone> binned = forgotten.stream()
                    .filter(item -> item.state() == Tombstone.State.BINNED)
                    .toList();
            binned.forEach(item -> add(item.decided(state, time), "(in the bin)"));
            return !binned.isEmpty();
        }

        private void add(Tombstone tombstone, String title) {
            tombstones.add(tombstone);
            items.add(new Item(tombstone.kind(), tombstone.client(), tombstone.id(), tombstone.project(), title));
        }
    }
}
