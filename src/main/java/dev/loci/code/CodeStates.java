package dev.loci.code;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.CacheFile;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.home.Log;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.model.CodeState;
import dev.loci.model.LociException;
import dev.loci.model.SessionId;
import dev.loci.project.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * Tells what has become of the work around a message. Threads may share it.
 *
 * <p>States are kept, in memory and on disk, for as long as no branch of the repository moves. The repository is read on another
 * thread, so that a caller can give up waiting and still find the answer the next time.
 */
public final class CodeStates {
    /** Raise it whenever the same repository would yield other states. */
    private static final int VERSION = 1;

    /** Any commit makes a repository's states stale, so only the latest are worth the work. */
    private static final int MOST_PREPARED = 4;

    /** An entry of a session, by its {@link Quote#key}. */
    public record Spot(SessionId session, String key) {}

    /** What is known of one work tree at one moment. An empty list means that the repository cannot tell. */
    record Known(long stamp, ConcurrentHashMap<String, List<CodeState>> states) {}

    private final Home home;
    private final Publisher publisher;
    private final Turns turns;
    private final Map<Path, Known> known = new ConcurrentHashMap<>();
    private final AtomicInteger questions = new AtomicInteger();

    /** For each work tree that {@link #prepare} has finished, a hash of its branches and sessions at that time. */
    private final Map<Path, Long> prepared = new ConcurrentHashMap<>();

    CodeStates(Home home, Publisher publisher, Turns turns) {
        this.home = home;
        this.publisher = publisher.withoutForcing();
        this.turns = turns;
    }

    /** Leaves out what it cannot tell within {@code patience}. {@code caller} is the folder from which the question is asked. */
    Map<Spot, CodeState> of(View view, Path caller, Collection<Spot> spots, Duration patience) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        Map<Path, Map<Spot, Work>> byRoot = new HashMap<>();
        Map<SessionId, List<Spot>> bySession = new HashMap<>();
        for (Spot spot : spots) {
            bySession.computeIfAbsent(spot.session(), _ -> new ArrayList<>()).add(spot);
        }
        for (Session session : view.catalog().sessions()) {
            List<Spot> own = bySession.get(session.id());
            Path root = own == null || !Turns.usedTools(view, session) || System.nanoTime() - deadline > 0
                    ? null
                    : Places.root(view.catalog(), session, caller).orElse(null);
            if (own != null && root != null) {
                for (Turn turn : turns.of(view, session)) {
                    own.stream()
                            .filter(spot -> turn.keys().contains(Turn.key(spot.key())))
                            .forEach(spot -> {
                                workOf(session, turn, root)
                                        .ifPresent(work -> byRoot.computeIfAbsent(root, _ -> new HashMap<>())
                                                .put(spot, work));
                            });
                }
            }
        }
        Map<Spot, CodeState> states = new HashMap<>();
        for (var place : byRoot.entrySet()) {
            Known now = traced(place.getKey(), place.getValue().values(), deadline);
            place.getValue()
                    .forEach((spot, work) ->
                            now.states().getOrDefault(work.key(), List.of()).forEach(state -> states.put(spot, state)));
        }
        return states;
    }

    /**
     * Works out the states of all turns in the work trees that were last used, so that no question has to wait for them. It gives
     * way to a question, and the next call goes on where this one stopped.
     */
    void prepare(View view, Duration shift, BooleanSupplier goOn) throws IOException {
        long deadline = System.nanoTime() + shift.toNanos();
        BooleanSupplier inShift = () -> goOn.getAsBoolean() && System.nanoTime() - deadline < 0 && questions.get() == 0;
        for (var place : latestPlaces(view).entrySet()) {
            Path root = place.getKey();
            Known now = knownNow(root);
            long state = now.stamp() + place.getValue().hashCode();
            if (!Objects.equals(prepared.get(root), state)) {
                List<Work> works = new ArrayList<>();
                for (Session session : place.getValue()) {
                    if (!inShift.getAsBoolean()) {
                        return;
                    }
                    turns.of(view, session)
                            .forEach(turn -> workOf(session, turn, root).ifPresent(works::add));
                }
                trace(root, missing(works, now), now, inShift);
                if (missing(works, now).isEmpty()) {
                    prepared.put(root, state);
                }
            }
        }
    }

    private Map<Path, List<Session>> latestPlaces(View view) {
        Map<List<String>, Optional<Path>> roots = new HashMap<>();
        Map<Path, List<Session>> places = new LinkedHashMap<>();
        view.catalog().sessions().stream()
                .filter(session -> Turns.usedTools(view, session))
                .sorted(Comparator.comparing(Session::updated).reversed())
                .forEach(session -> roots.computeIfAbsent(
                                List.of(session.project(), String.valueOf(session.folder())),
                                _ -> Places.root(view.catalog(), session, home.root()))
                        .filter(root -> places.size() < MOST_PREPARED || places.containsKey(root))
                        .ifPresent(root -> places.computeIfAbsent(root, _ -> new ArrayList<>())
                                .add(session)));
        return places;
    }

    private static Optional<Work> workOf(Session session, Turn turn, Path root) {
        return Optional.of(new Work(turn.time(), Places.changes(session, turn, root), turn.commits()))
                .filter(work -> !work.changes().isEmpty() || !work.commits().isEmpty());
    }

    private Known knownNow(Path root) throws IOException {
        long stamp = WorkTree.stamp(root) + VERSION;
        return requireNonNull(
                known.compute(root, (_, last) -> last != null && last.stamp() == stamp ? last : read(root, stamp)));
    }

    private static List<Work> missing(Collection<Work> works, Known known) {
        return works.stream()
                .filter(work -> !known.states().containsKey(work.key()))
                .sorted(Comparator.comparing(Work::time))
                .toList();
    }

    private Known traced(Path root, Collection<Work> works, long deadline) throws IOException {
        Known now = knownNow(root);
        List<Work> missing = missing(works, now);
        if (!missing.isEmpty()) {
            Thread reader = Thread.ofPlatform().daemon().name("code-states").start(() -> answer(root, missing, now));
            try {
                if (!reader.join(Duration.ofNanos(deadline - System.nanoTime()))) {
                    // This process may end before the reader does, and the next one should not start over.
                    write(root, now);
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        return now;
    }

    private void answer(Path root, List<Work> works, Known into) {
        questions.incrementAndGet();
        try {
            trace(root, works, into, () -> true);
        } finally {
            questions.decrementAndGet();
        }
    }

    /** One at a time, so that hooks which gave up cannot pile up work on the same question. */
    private synchronized void trace(Path root, List<Work> works, Known into, BooleanSupplier goOn) {
        try (var git = new Git(root)) {
            var tracer = new Tracer(git, WorkTree.of(root).branch());
            for (Work work : works) {
                if (!into.states().containsKey(work.key()) && goOn.getAsBoolean()) {
                    into.states().put(work.key(), tracer.trace(work).stream().toList());
                }
            }
            write(root, into);
        } catch (IOException | RuntimeException e) {
            works.forEach(work -> into.states().putIfAbsent(work.key(), List.of()));
            new Log(home)
                    .write("The repository in %s could not be read: %s".formatted(root, LociException.describe(e)));
        }
    }

    private Known read(Path root, long stamp) {
        return file(root, stamp)
                .read()
                .map(in -> Json.MAPPER.readValue(in.bytes(), Known.class))
                .orElseGet(() -> new Known(stamp, new ConcurrentHashMap<>()));
    }

    private void write(Path root, Known states) {
        if (!states.states().isEmpty() && Files.isDirectory(home.path(HomeFile.INDEX))) {
            file(root, states.stamp())
                    .writeIfPossible(publisher, out -> out.bytes(Json.MAPPER.writeValueAsBytes(states)));
        }
    }

    private CacheFile file(Path root, long stamp) {
        return new CacheFile(
                home.path(HomeFile.CODE_STATES).resolve(Long.toHexString(Hashes.key(root.toString()))), "1/" + stamp);
    }
}
