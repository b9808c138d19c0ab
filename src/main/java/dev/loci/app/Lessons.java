package dev.loci.app;

import static java.util.Objects.requireNonNull;

import dev.loci.decisions.Decision;
import dev.loci.decisions.Ledgers;
import dev.loci.decisions.Review;
import dev.loci.disk.Json;
import dev.loci.fixes.Experience;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.home.Setting;
import dev.loci.home.Settings;
import dev.loci.index.Index;
import dev.loci.index.View;
import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import dev.loci.memory.edit.Change;
import dev.loci.memory.edit.Edits;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.model.LociException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the memories that are drawn from conversations in step with the ledger and the fixes.
 *
 * <p>An automatic memory is unreviewed, and goes again when its decision no longer stands, unless someone has edited it. One
 * that the person deleted stays away, since a note of it remains among the local state.
 */
public final class Lessons {
    public static final Setting AUTOMATIC = new Setting(
            "memories.automatic",
            Setting.Type.SWITCH,
            "on",
            "Save clear, standing decisions and slow fixes as unreviewed memories.");

    private static final Duration SLOW_FIX = Duration.ofMinutes(5);

    /** The automatic memories that were made, each with its session's id. */
    record Saved(Map<String, String> memories) {
        Saved {
            memories = Map.copyOf(requireNonNull(memories, "the memories are missing"));
        }
    }

    private final Home home;
    private final Index index;
    private final Ledgers ledgers;
    private final Experience experience;
    private final MemoryAccess access;
    private WeakReference<View> lastSeen = new WeakReference<>(null);

    Lessons(Home home, Index index, Ledgers ledgers, Experience experience, MemoryAccess access) {
        this.home = home;
        this.index = index;
        this.ledgers = ledgers;
        this.experience = experience;
        this.access = access;
    }

    /**
     * Reads what has been indexed since the last call, which also keeps the ledger and the fixes ready for the next question. A
     * failure is only a warning, and is not tried again before the index changes.
     */
    public void keepUp(Caller caller) {
        keepUp(caller, () -> true);
    }

    /** Stops between two projects when told to. The next call goes on from there. */
    public synchronized void keepUp(Caller caller, BooleanSupplier goOn) {
        try (View view = index.view()) {
            if (!lastSeen.refersTo(view)) {
                lastSeen = new WeakReference<>(view);
                Map<String, Lesson> due = new LinkedHashMap<>();
                for (String project : view.catalog().projectsWithin(null)) {
                    if (!goOn.getAsBoolean()) {
                        lastSeen.clear();
                        return;
                    }
                    due(view, project).forEach(lesson -> due.putIfAbsent(lesson.memoryId(), lesson));
                }
                if (Settings.load(home).isOn(AUTOMATIC) && !due.keySet().equals(saved().keySet())) {
                    MemoryStore store = access.store(caller);
                    store.change(transaction -> reconcile(view, due, store, transaction));
                }
            }
        } catch (IOException | UncheckedIOException | LociException e) {
            caller.warnings().accept("No memories were drawn from the new conversations: " + LociException.describe(e));
        }
    }

    /** After a review: a confirmed entry gets its memory, which ends those of the entries that it reversed; any other loses it. */
    void follow(Caller caller, Decision decision, List<Decision> reversed) throws IOException {
        Lesson lesson = Lesson.of(decision);
        MemoryStore store = access.store(caller);
        store.change(transaction -> {
            var edits = new Edits(transaction);
            Snapshot snapshot = transaction.snapshot();
            Optional<Memory> earlier = snapshot.withId(lesson.memoryId());
            if (decision.review() == Review.Verdict.CONFIRMED) {
                List<Change> changes = new ArrayList<>(lesson.changes());
                reversed.stream()
                        .map(Lesson::memoryIdOf)
                        .filter(id -> snapshot.withId(id)
                                .filter(old -> !old.is(Memory.Mark.LOCAL))
                                .isPresent())
                        .forEach(id -> changes.add(new Change.Relate(new Link(Link.SUPERSEDES, id))));
                if (earlier.isEmpty()) {
                    edits.add(lesson.wing(), edits.draft(lesson.memoryId(), lesson.text(), changes));
                } else {
                    changes.addFirst(new Change.Text(lesson.text()));
                    changes.add(new Change.Unreviewed(false));
                    edits.unarchive(earlier.get());
                    edits.change(earlier.get(), changes);
                }
                return transaction.commit("Confirm: " + decision.statement());
            }
            if (earlier.isPresent() && !earlier.get().is(Memory.Mark.UNREVIEWED)) {
                edits.archive(earlier.get());
            } else if (decision.review() == Review.Verdict.DISMISSED) {
                earlier.ifPresent(transaction::delete);
            }
            return transaction.commit("Withdraw a decision");
        });
    }

    /** Takes away the untouched memories drawn from those sessions. If a session is brought back, they are drawn again. */
    void forget(MemoryStore store, Set<String> sessions) throws IOException {
        if (saved().values().stream().noneMatch(sessions::contains)) {
            return;
        }
        store.change(transaction -> {
            Map<String, String> saved = new TreeMap<>(saved());
            for (Map.Entry<String, String> made : saved().entrySet()) {
                if (sessions.contains(made.getValue()) && !transaction.isForgotten(made.getKey())) {
                    transaction
                            .snapshot()
                            .withId(made.getKey())
                            .filter(Lessons::isUntouched)
                            .ifPresent(transaction::delete);
                    saved.remove(made.getKey());
                }
            }
            transaction.commit("Withdraw a memory");
            Json.write(store.publisher(), file(), Map.of("memories", saved));
            return saved;
        });
    }

    private List<Lesson> due(View view, String project) throws IOException {
        return Stream.concat(
                        ledgers.of(view, project).current(null).stream()
                                .filter(decision -> decision.clear()
                                        && decision.reach() == Decision.Reach.STANDING
                                        && decision.review() == Review.Verdict.UNREVIEWED)
                                .map(Lesson::of),
                        experience.errors(view, project).stream()
                                .flatMap(error -> error.fixSlowerThan(SLOW_FIX).stream())
                                .map(failure -> Lesson.of(project, failure)))
                .toList();
    }

    /** The memories are written before the note of them, so a crash in between loses nothing. */
    private Saved reconcile(View view, Map<String, Lesson> due, MemoryStore store, Transaction transaction)
            throws IOException {
        Map<String, String> saved = new TreeMap<>(saved());
        Snapshot snapshot = transaction.snapshot();
        var edits = new Edits(transaction);
        Set<String> indexed = view.catalog().sessions().stream()
                .map(session -> session.id().id())
                .collect(Collectors.toSet());
        for (Map.Entry<String, String> made : saved().entrySet()) {
            // A session that is missing may only be waiting for the index to be rebuilt.
            if (!due.containsKey(made.getKey()) && indexed.contains(made.getValue())) {
                snapshot.withId(made.getKey()).filter(Lessons::isUntouched).ifPresent(transaction::delete);
                saved.remove(made.getKey());
            }
        }
        for (Lesson lesson : due.values()) {
            if (saved.put(lesson.memoryId(), lesson.sessionId()) == null
                    && !transaction.isForgotten(lesson.memoryId())
                    && snapshot.withId(lesson.memoryId()).isEmpty()) {
                edits.add(
                        lesson.wing(),
                        edits.draft(lesson.memoryId(), lesson.text(), lesson.changesAnd(new Change.Unreviewed(true))));
            }
        }
        transaction.commit("Withdraw a memory");
        Json.write(store.publisher(), file(), Map.of("memories", saved));
        return new Saved(saved);
    }

    private static boolean isUntouched(Memory memory) {
        return memory.is(Memory.Mark.UNREVIEWED)
                && memory.dates().modified().equals(memory.dates().created());
    }

    private Map<String, String> saved() throws IOException {
        return Json.read(file(), Saved.class).map(Saved::memories).orElse(Map.of());
    }

    private Path file() {
        return home.path(HomeFile.LESSONS);
    }
}
