package dev.loci.context;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loci.code.Code;
import dev.loci.code.CodeLabels;
import dev.loci.code.Places;
import dev.loci.fixes.Fixes;
import dev.loci.handoff.Handoff;
import dev.loci.handoff.Handoffs;
import dev.loci.home.Caller;
import dev.loci.home.Setting;
import dev.loci.home.Settings;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.injection.Injection;
import dev.loci.injection.Item;
import dev.loci.injection.Moment;
import dev.loci.injection.Mutes;
import dev.loci.injection.Occasion;
import dev.loci.injection.Premise;
import dev.loci.injection.ReadyBriefs;
import dev.loci.injection.Receipts;
import dev.loci.ledger.Decisions;
import dev.loci.model.LociException;
import dev.loci.model.SessionId;
import dev.loci.project.Projects;
import dev.loci.project.Scope;
import dev.loci.project.WorkTree;
import dev.loci.recall.Recall;
import dev.loci.stores.Stores;
import dev.loci.time.Ages;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Giving agents context without being asked, and showing the user what that is. */
public final class Briefing {
    public static final Setting BRIEF_TOKENS = new Setting(
            "context.brief-tokens",
            Setting.Type.NUMBER,
            "800",
            "The budget of the brief at a conversation's start; 0 for none.");
    public static final Setting PROMPT_TOKENS = new Setting(
            "context.prompt-tokens",
            Setting.Type.NUMBER,
            "1000",
            "The budget at a prompt, edit, plan or failure; 0 for none.");
    public static final Setting CAPTURE_HINT = new Setting(
            "context.capture-hint",
            Setting.Type.SWITCH,
            "on",
            "Nudge the agent to remember, at most three times a conversation.");

    /** Clients cut injected text at about 10,000 characters. */
    private static final int LARGEST_BUDGET = 1_800;

    private static final int MOST_READY_PLACES = 8;

    /** The ledgers of all projects together would be half of a large history's heap. */
    private static final int MOST_WARM_LEDGERS = 16;

    private final Stores stores;
    private final Views views;
    private final Decisions decisions;
    private final Code code;
    private final Fixes fixes;
    private final Briefs briefs;
    private final Reminders reminders;
    private final Receipts receipts;
    private final Mutes mutes;

    public Briefing(Stores stores, Recall recall, Decisions decisions, Code code, Fixes fixes) {
        this.stores = stores;
        this.views = stores.views();
        this.decisions = decisions;
        this.code = code;
        this.fixes = fixes;
        this.receipts = new Receipts(stores.home(), stores.publisher());
        this.mutes = new Mutes(stores.home(), stores.publisher());
        this.briefs = new Briefs(stores.memories());
        this.reminders = new Reminders(stores.memories(), fixes, recall, new Nudges(fixes, receipts));
    }

    /** It remembers how far it has got, so keep it. */
    public ReadAhead readAhead() {
        return new ReadAhead(views, decisions, fixes);
    }

    /** What would be given at that moment. It leaves no trace. */
    public Injection preview(Caller caller, Scope scope, Moment moment) throws IOException {
        try (View view = views.synced(caller)) {
            return compose(situation(caller, scope, view, Set.of(), CodeLabels.PATIENT), moment);
        }
    }

    /**
     * What a hook is to give now, with a receipt.
     *
     * @param deadline when the hook stops waiting; what is ready later was never given, so it gets no receipt
     */
    public Injection give(Caller caller, Moment moment, Instant deadline) throws IOException {
        SessionId session = requireNonNull(moment.session());
        boolean starting = moment.occasion() == Occasion.START || moment.occasion() == Occasion.COMPACT;
        // A brief needs the last words of the conversation before. The other moments cannot afford to wait for a sync.
        try (View view = starting ? views.synced(caller) : views.asItIs()) {
            Situation situation = situation(
                    caller,
                    new Scope.Current(),
                    view,
                    moment.occasion() == Occasion.COMPACT ? Set.of() : receipts.given(session),
                    CodeLabels.HURRIED);
            Injection injection = compose(situation, moment);
            Instant now = caller.environment().clock().instant();
            boolean repeatsOnlyItsClosingLine =
                    moment.occasion() == Occasion.START && injection.items().isEmpty() && receipts.hasAny(session);
            if (injection.context().isEmpty() || repeatsOnlyItsClosingLine || now.isAfter(deadline)) {
                return Injection.SILENCE;
            }
            receipts.add(Receipts.Receipt.of(
                    now, session, requireNonNull(situation.project()), moment.occasion(), injection));
            return injection;
        }
    }

    /**
     * Where the work was left in the caller's work tree, on its branch.
     *
     * @param branch another branch, in whichever work tree; with another project, null stands for any
     */
    public Optional<Handoff> handoff(Caller caller, Scope scope, @Nullable String branch) throws IOException {
        try (View view = views.synced(caller)) {
            String project = view.catalog().projectFor(caller, scope);
            var handoffs = new Handoffs(view);
            Optional<Session> session = branch == null
                    ? lastSession(caller, view, project)
                    : handoffs.sessions(project).stream()
                            .filter(each -> branch.equals(each.branch()))
                            .findFirst();
            return session.isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                            handoffs.of(session.get(), caller.environment().workingFolder()));
        }
    }

    /** The latest first. */
    public List<Receipts.Receipt> receipts(Caller caller, Scope scope) throws IOException {
        try (View view = views.stored(caller)) {
            String project = view.catalog().project(scope, caller.environment());
            return receipts.all().stream()
                    .filter(receipt -> project == null
                            || project.equals(view.catalog().projects().present(receipt.project())))
                    .toList();
        }
    }

    public Set<String> muted() throws IOException {
        return mutes.ids();
    }

    /** Returns the item's whole id. Decisions and memories may be named by the start of theirs. */
    public String mute(Caller caller, String typed, boolean muted) throws IOException {
        Set<String> ids = new TreeSet<>(mutes.ids());
        if (muted) {
            try (View view = views.stored(caller)) {
                decisions.ledgers(caller, view).all(null).forEach(decision -> ids.add(decision.id()));
            }
            stores.memories().store(caller).snapshot().memories().forEach(memory -> ids.add(memory.id()));
            Stream.of(typed).filter(Item::isDerivedId).forEach(ids::add);
        }
        List<String> matches = ids.contains(typed)
                ? List.of(typed)
                : ids.stream()
                        .filter(id -> !typed.isEmpty() && id.startsWith(typed))
                        .toList();
        if (matches.size() != 1) {
            throw matches.isEmpty()
                    ? LociException.notFound("No %s has the id '%s'. `loci context` and its --receipts show ids."
                            .formatted(muted ? "item" : "muted item", typed))
                    : LociException.usage(
                            "'%s' is the start of %d ids. Give more of it.".formatted(typed, matches.size()));
        }
        mutes.set(matches.getFirst(), muted);
        return matches.getFirst();
    }

    /**
     * Composes the briefs that a start hook gives when no worker is running.
     *
     * @param most how many projects, the most recently active first
     */
    public void prepare(Caller caller, int most, BooleanSupplier goOn) throws IOException {
        var ready = new ReadyBriefs(stores.home(), stores.publisher());
        try (View view = views.asItIs()) {
            Premise memories = briefs.memoriesNow(caller);
            Projects known = view.catalog().projects();
            List<String> projects = Stream.concat(
                            view.catalog().sessions().stream()
                                    .filter(session -> session.messages() > 0)
                                    .sorted(Comparator.comparing(Session::updated)
                                            .reversed())
                                    .map(Session::project),
                            briefs.projectsWithMemories(caller).map(known::present))
                    .distinct()
                    .toList();
            for (String project : projects.subList(0, Math.min(most, projects.size()))) {
                if (goOn.getAsBoolean()) {
                    Situation situation = situation(caller, new Scope.Named(project), view, Set.of(), CodeLabels.BRISK);
                    List<ReadyBriefs.Ready> composed = readyBriefs(situation, project, memories);
                    if (projects.indexOf(project) >= MOST_WARM_LEDGERS) {
                        situation.ledgers().release(project);
                    }
                    for (String key : known.keysOf(project)) {
                        ready.store(key, composed);
                    }
                }
            }
            ready.store(ReadyBriefs.ANY_OTHER_FOLDER, briefs.forOtherFolders(caller, memories));
            ready.keepOnly(Stream.concat(
                            Stream.of(ReadyBriefs.ANY_OTHER_FOLDER),
                            projects.stream().flatMap(project -> known.keysOf(project).stream()))
                    .toList());
        }
        receipts.prune(caller.environment().clock().instant());
    }

    static int budget(Settings settings, Setting setting) {
        return Math.min(LARGEST_BUDGET, settings.number(setting));
    }

    private List<ReadyBriefs.Ready> readyBriefs(Situation situation, String project, Premise memories)
            throws IOException {
        Briefs.Draft draft = briefs.draft(situation, project);
        var handoffs = new Handoffs(situation.view());
        List<ReadyBriefs.Ready> ready = new ArrayList<>();
        Set<List<String>> places = new HashSet<>();
        Optional<Path> latest = Optional.empty();
        for (Session session : handoffs.sessions(project)) {
            if (session.folder() != null
                    && places.size() < MOST_READY_PLACES
                    && places.add(List.of(session.folder(), requireNonNullElse(session.branch(), "")))) {
                Optional<Path> workTree = Places.root(
                        situation.view().catalog(), session, stores.home().root());
                latest = latest.or(() -> workTree);
                ready.addAll(draft.ready(project, session, workTree, memories));
            }
        }
        ready.addAll(draft.ready(project, null, latest, memories));
        return ready;
    }

    private Injection compose(Situation situation, Moment moment) throws IOException {
        return switch (moment.occasion()) {
            case START, COMPACT -> brief(situation, moment);
            case PROMPT -> reminders.forPrompt(situation, moment);
            case EDIT -> reminders.forEdit(situation, moment);
            case PLAN -> reminders.forPlan(situation, moment);
            case FAILURE -> reminders.forFailure(situation, moment);
        };
    }

    /** After a compaction the handoff is the conversation's own. At any other start its own would tell it nothing. */
    private Injection brief(Situation situation, Moment moment) throws IOException {
        if (situation.project() == null) {
            throw LociException.usage("A brief is about one project. Leave out --all-projects, or give a prompt.");
        }
        View view = situation.view();
        Optional<Session> own = Optional.ofNullable(moment.session())
                .flatMap(id -> view.catalog().session(id))
                .filter(session -> session.messages() > 0);
        Optional<Session> last = moment.occasion() == Occasion.COMPACT && own.isPresent()
                ? own
                : lastSession(situation.caller(), view, situation.project())
                        .filter(session -> !own.equals(Optional.of(session)));
        Handoff handoff = last.isEmpty()
                ? null
                : new Handoffs(view)
                        .of(last.get(), situation.caller().environment().workingFolder());
        String age = handoff == null
                ? ""
                : Ages.since(
                        handoff.time(), situation.caller().environment().clock().instant());
        return briefs.draft(situation, situation.project())
                .compose(moment.session() == null ? null : moment.session().client(), handoff, age);
    }

    private static Optional<Session> lastSession(Caller caller, View view, @Nullable String project) {
        var handoffs = new Handoffs(view);
        return project != null && isHere(caller, view, project)
                ? handoffs.latest(project, WorkTree.of(caller.environment().workingFolder()))
                : handoffs.sessions(project).stream().findFirst();
    }

    private Situation situation(Caller caller, Scope scope, View view, Set<String> given, Duration patience)
            throws IOException {
        String project = view.catalog().project(scope, caller.environment());
        Set<String> known = new HashSet<>(given);
        known.addAll(mutes.ids());
        String branch = project != null && isHere(caller, view, project)
                ? WorkTree.of(caller.environment().workingFolder()).branch()
                : null;
        return new Situation(
                caller,
                scope,
                view,
                project,
                branch,
                known,
                Settings.load(stores.home()),
                code.labels(caller, view, patience),
                decisions.ledgers(caller, view));
    }

    private static boolean isHere(Caller caller, View view, String project) {
        return project.equals(view.catalog().projects().of(caller.environment().workingFolder()));
    }
}
