package dev.loci.palace;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.loci.git.Commit;
import dev.loci.home.Caller;
import dev.loci.memory.CodeRef;
import dev.loci.memory.Evidence;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.Snapshot;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.History;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.remember.Citing;
import dev.loci.text.FileProblem;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Listing and reading memories. None of this makes a commit. */
public final class Memories {
    private static final Duration RECENT = Duration.ofDays(7);

    /**
     * The moment to look at.
     *
     * @param asOf what was true then; null for the time of {@code knownAt}
     * @param knownAt as it had been recorded by then; null for now
     */
    public record When(@Nullable Instant asOf, @Nullable Instant knownAt) {
        public static final When NOW = new When(null, null);
    }

    /**
     * Some memories, the newest first.
     *
     * @param total how many fit
     * @param problems files that could not be read
     */
    public record Listing(List<MemoryInfo> memories, int total, List<FileProblem> problems) {}

    /** A project's rooms, the most recently active first. */
    public record PalaceWing(String name, int memories, Instant updated, List<Room> rooms) {}

    /** A room; {@code recent} counts its memories that changed in the last seven days. */
    public record Room(String name, int memories, int recent, Instant updated, List<MemoryInfo> drawers) {}

    /** A link from or to a memory. It has no title if the target is not in the store. */
    public record Relationship(
            String type, String target, @Nullable String title) {}

    /**
     * All of a memory. Its JSON is a promise to scripts.
     *
     * @param fields the whole front matter, in the current dialect
     */
    public record Detail(
            @JsonUnwrapped MemoryInfo memory,
            String text,
            List<Relationship> relationships,
            List<Citing.Checked> evidence,
            List<CodeRef> codeRefs,
            JsonNode fields) {}

    private final MemoryAccess access;
    private final Citing citing;

    public Memories(MemoryAccess access, Citing citing) {
        this.access = access;
        this.citing = citing;
    }

    /**
     * The memories that fit.
     *
     * @param history whether to include what does not hold: superseded, expired, upcoming and archived memories
     * @param limit 0 for all
     */
    public Listing list(Caller caller, Scope scope, When when, Predicate<Memory> filter, boolean history, int limit)
            throws IOException {
        MemoryAccess.Look look = look(caller, scope, when);
        List<Memory> fitting = fitting(caller, look, filter, history);
        return new Listing(
                first(fitting, Memory.NEWEST_FIRST, limit).stream()
                        .map(look::info)
                        .toList(),
                fitting.size(),
                look.snapshot().problems());
    }

    /** The wings with their rooms, and that many drawers of each room; 0 gives all. */
    public List<PalaceWing> palace(Caller caller, Scope scope, When when, Predicate<Memory> filter, int drawers)
            throws IOException {
        MemoryAccess.Look look = look(caller, scope, when);
        Comparator<Memory> latestChange = Comparator.comparing(
                        (Memory memory) -> memory.dates().modified())
                .reversed()
                .thenComparing(Memory::path);
        Instant recently = look.time().minus(RECENT);
        var wings = new ArrayList<PalaceWing>();
        fitting(caller, look, filter, false).stream()
                .collect(Collectors.groupingBy(look::projectOf, Collectors.groupingBy(Memory::room)))
                .forEach((wing, byRoom) -> {
                    var rooms = new ArrayList<Room>();
                    byRoom.forEach((name, memories) -> {
                        List<MemoryInfo> shown = first(memories, latestChange, drawers).stream()
                                .map(look::info)
                                .toList();
                        long recent = memories.stream()
                                .filter(memory -> memory.dates().modified().isAfter(recently))
                                .count();
                        rooms.add(new Room(
                                name,
                                memories.size(),
                                (int) recent,
                                shown.getFirst().modified(),
                                shown));
                    });
                    rooms.sort(Comparator.comparing(Room::updated).reversed().thenComparing(Room::name));
                    wings.add(new PalaceWing(
                            wing,
                            rooms.stream().mapToInt(Room::memories).sum(),
                            rooms.getFirst().updated(),
                            rooms));
                });
        wings.sort(Comparator.comparing(PalaceWing::updated).reversed().thenComparing(PalaceWing::name));
        return wings;
    }

    /** Opens a memory and verifies what it cites. That counts as a use, which restores its strength. */
    public Optional<Detail> show(Caller caller, String id) throws IOException {
        return open(caller, id, true);
    }

    /** The same for one who only looks over many, which is no use of any. */
    public Optional<Detail> glance(Caller caller, String id) throws IOException {
        return open(caller, id, false);
    }

    private Optional<Detail> open(Caller caller, String id, boolean used) throws IOException {
        MemoryAccess.Look look = access.look(caller, new Scope.All(), null);
        if (look.snapshot().matching(id).isEmpty()) {
            return Optional.empty();
        }
        Memory memory = look.snapshot().find(id);
        MifFile file = look.store().openClean(memory);
        try {
            if (used) {
                look.store().reinforce(List.of(memory));
            }
        } catch (IOException e) {
            caller.warnings().accept("This use could not be noted: " + LociException.describe(e));
        }
        return Optional.of(new Detail(
                look.info(memory),
                file.text(),
                look.snapshot().edges(memory).stream()
                        .map(edge -> new Relationship(
                                edge.label(),
                                edge.target(),
                                edge.other() == null ? null : edge.other().title()))
                        .toList(),
                citing.check(caller, Evidence.in(file.front())),
                CodeRef.in(file.front()),
                file.front()));
    }

    /** The versions of a memory, which may have been deleted. */
    public List<History.Revision> history(Caller caller, String id) throws IOException {
        MemoryStore store = access.store(caller);
        Snapshot snapshot = store.snapshot();
        return new History(store).of(deleted(caller, id).orElseGet(() -> snapshot.find(id)));
    }

    /** The last version of a memory that git has and the store has not. */
    public Optional<Memory> deleted(Caller caller, String id) throws IOException {
        MemoryStore store = access.store(caller);
        return store.snapshot().matching(id).isEmpty() && !id.isBlank()
                ? new History(store).deleted(id)
                : Optional.empty();
    }

    /** The earliest time at which a memory held or was recorded; now if there is none. */
    public Instant beginning(Caller caller) throws IOException {
        MemoryStore store = access.store(caller);
        return Stream.concat(
                        Stream.of(store.now()),
                        store.snapshot().memories().stream()
                                .flatMap(it -> Stream.of(
                                        it.dates().validFrom(), it.dates().recorded())))
                .min(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** Finishes a change of several memories that was interrupted, so that nobody reads half of it. */
    public void catchUp(Caller caller) throws IOException {
        access.catchUp(caller);
    }

    /** The store's commits, the newest first. */
    public List<Commit> log(Caller caller) throws IOException {
        return new History(access.store(caller)).log();
    }

    /** Begins to load the catalog, on the processor that is idle while a command line is parsed. */
    public void loadAhead(Caller caller) {
        Thread.ofPlatform().daemon().name("memories").start(() -> {
            try {
                access.store(caller).prepare();
            } catch (IOException | LociException e) {
                // The command meets the same problem, and reports it.
            }
        });
    }

    private MemoryAccess.Look look(Caller caller, Scope scope, When when) throws IOException {
        MemoryAccess.Look look = access.look(caller, scope, when.knownAt());
        return look.at(requireNonNullElse(when.asOf(), look.time()));
    }

    private static List<Memory> fitting(
            Caller caller, MemoryAccess.Look look, Predicate<Memory> filter, boolean history) {
        Snapshot snapshot = look.snapshot();
        MemoryAccess.warnOfProblems(caller, snapshot.problems());
        var fitting = new ArrayList<Memory>();
        int elsewhere = 0;
        for (Memory memory : snapshot.memories()) {
            if (filter.test(memory) && (history || snapshot.holds(memory, look.time()))) {
                if (look.sees(memory)) {
                    fitting.add(memory);
                } else {
                    elsewhere++;
                }
            }
        }
        if (fitting.isEmpty() && elsewhere > 0) {
            caller.warnings()
                    .accept("The project '%s' has no such memories, but others have %d. Add --all-projects."
                            .formatted(look.viewpoint().home(), elsewhere));
        }
        return fitting;
    }

    /** The first few in an order, without sorting them all. */
    private static List<Memory> first(List<Memory> memories, Comparator<Memory> order, int limit) {
        var best = new TreeSet<>(order);
        for (Memory memory : memories) {
            if (limit == 0 || best.size() < limit) {
                best.add(memory);
            } else if (order.compare(memory, best.last()) < 0) {
                best.add(memory);
                best.removeLast();
            }
        }
        return List.copyOf(best);
    }
}
