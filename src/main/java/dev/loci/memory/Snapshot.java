package dev.loci.memory;

import dev.loci.memory.mif.Ids;
import dev.loci.model.LociException;
import dev.loci.text.FileProblem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every memory at one moment, and what follows from seeing them together: who links to whom, and what still holds. */
public final class Snapshot {
    /** A relationship as one of its two ends sees it. {@code other} is null if the target is not in the store. */
    public record Edge(String type, String target, @Nullable Memory other, boolean incoming) {
        /** A relationship without a name for its inverse keeps its own, and says so. */
        public String label() {
            return incoming ? type + " (from)" : type;
        }
    }

    private final List<Memory> memories;
    private final List<FileProblem> problems;
    private final Map<String, Instant> lastUsed;
    private final Lookups lookups;

    /** Made when first needed. Threads may share them: each is complete before it is set. */
    private static final class Lookups {
        volatile @Nullable Map<String, Memory> byId;
        volatile @Nullable Map<String, List<Memory>> byName;
        volatile int @Nullable [] idStarts;
        volatile @Nullable Succession succession;
        volatile @Nullable Map<String, List<Edge>> incoming;
    }

    /** Takes the memories, and the problems of the files that could not be read. */
    public Snapshot(List<Memory> memories, List<FileProblem> problems) {
        this(memories, problems, Map.of(), new Lookups());
    }

    private Snapshot(
            List<Memory> memories, List<FileProblem> problems, Map<String, Instant> lastUsed, Lookups lookups) {
        this.memories = memories;
        this.problems = problems;
        this.lastUsed = lastUsed;
        this.lookups = lookups;
    }

    /** The same memories with what is known from outside their files. */
    public Snapshot with(List<FileProblem> moreProblems, Map<String, Instant> uses) {
        return new Snapshot(
                memories,
                Stream.concat(moreProblems.stream(), problems.stream()).toList(),
                uses,
                lookups);
    }

    /** In no particular order, whatever their status. */
    public List<Memory> memories() {
        return memories;
    }

    public List<FileProblem> problems() {
        return problems;
    }

    /** If two files have the id, the one that is not archived, then the one changed last. */
    public Optional<Memory> withId(String id) {
        Map<String, Memory> byId = lookups.byId;
        if (byId == null) {
            byId = HashMap.newHashMap(memories.size());
            for (Memory memory : memories) {
                Memory twin = byId.put(memory.id(), memory);
                if (twin != null && isPreferred(twin, memory)) {
                    byId.put(twin.id(), twin);
                }
            }
            lookups.byId = byId;
        }
        return Optional.ofNullable(byId.get(id));
    }

    /** The memories that a person may mean by an id, the start of one, an alias, a file name or a title. */
    public List<Memory> matching(String typed) {
        String start = Ids.withoutUrn(typed.strip()).toLowerCase(Locale.ROOT);
        List<Memory> found = memories.stream()
                .filter(memory -> !start.isEmpty() && memory.id().startsWith(start))
                .flatMap(memory -> withId(memory.id()).stream())
                .distinct()
                .toList();
        return found.isEmpty() ? withId(Ids.of(typed)).map(List::of).orElseGet(() -> named(typed)) : found;
    }

    /** The start of the id, or all of it if another memory's starts the same, as ids made by hand often do. */
    public String shortId(String id) {
        int[] starts = lookups.idStarts;
        if (starts == null) {
            starts = new int[memories.size()];
            for (int at = 0; at < starts.length; at++) {
                starts[at] = HexFormat.fromHexDigits(memories.get(at).id(), 0, 8);
            }
            Arrays.sort(starts);
            lookups.idStarts = starts;
        }
        int at = Arrays.binarySearch(starts, HexFormat.fromHexDigits(id, 0, 8));
        boolean shared = at >= 0
                && ((at > 0 && starts[at - 1] == starts[at])
                        || (at + 1 < starts.length && starts[at + 1] == starts[at]));
        return shared ? id : Ids.brief(id);
    }

    /** The one memory that fits. It is an error if none does, or several do. */
    public Memory find(String typed) {
        List<Memory> found = matching(typed);
        if (found.isEmpty()) {
            throw LociException.notFound(
                    "No memory has the id '%s'. `loci memories --all` lists them.".formatted(typed));
        }
        if (found.size() > 1) {
            throw LociException.usage("'%s' fits %d memories, among them %s and %s. Give more of the id."
                    .formatted(
                            typed, found.size(), found.get(0).id(), found.get(1).id()));
        }
        return found.getFirst();
    }

    /** The memory that a link leads to. A name is looked for in the linking memory's own project first. */
    public Optional<Memory> target(Memory from, Link link) {
        Optional<Memory> exact = withId(link.target());
        return exact.isPresent()
                ? exact
                : withId(Ids.of(link.target()))
                        .or(() -> named(link.target()).stream()
                                .filter(memory -> !memory.id().equals(from.id()))
                                .filter(memory -> memory.wing().includes(from.wing())
                                        || from.wing().includes(memory.wing()))
                                .min(Comparator.comparing((Memory memory) ->
                                                !memory.wing().isSameAs(from.wing()))
                                        .thenComparing(memory ->
                                                memory.wing().organisation().isEmpty())
                                        .thenComparing(Memory.NEWEST_FIRST)));
    }

    /** The memory's own links, then the inverses of those that lead to it. */
    public List<Edge> edges(Memory memory) {
        Map<String, List<Edge>> incoming = lookups.incoming;
        if (incoming == null) {
            var all = new HashMap<String, List<Edge>>();
            for (Memory from : memories) {
                for (Link link : from.links()) {
                    Optional<String> inverse = Link.inverseOf(link.type());
                    target(from, link)
                            .ifPresent(to -> all.computeIfAbsent(to.id(), _ -> new ArrayList<>())
                                    .add(new Edge(inverse.orElse(link.type()), from.id(), from, inverse.isEmpty())));
                }
            }
            incoming = all;
            lookups.incoming = all;
        }
        Stream<Edge> own = memory.links().stream()
                .map(link -> target(memory, link)
                        .map(to -> new Edge(link.type(), to.id(), to, false))
                        .orElse(new Edge(link.type(), link.target(), null, false)));
        return Stream.concat(
                        own,
                        incoming.getOrDefault(memory.id(), List.of()).stream()
                                .sorted(Comparator.comparing(Edge::target)))
                .distinct()
                .toList();
    }

    public Memory.Status status(Memory memory, Instant time) {
        if (succession().isReplaced(memory, time)) {
            return Memory.Status.SUPERSEDED;
        }
        Instant until = end(memory).orElse(null);
        if (until != null && !time.isBefore(until)) {
            return Memory.Status.EXPIRED;
        }
        // Archiving is the last edit that a memory gets, so before that it still counted.
        if (memory.is(Memory.Mark.ARCHIVED) && !time.isBefore(memory.dates().modified())) {
            return Memory.Status.ARCHIVED;
        }
        return time.isBefore(memory.dates().validFrom()) ? Memory.Status.UPCOMING : Memory.Status.CURRENT;
    }

    public boolean holds(Memory memory, Instant time) {
        return status(memory, time) == Memory.Status.CURRENT;
    }

    /** When the memory stops holding: its own end, or the start of its successor. */
    public Optional<Instant> end(Memory memory) {
        return succession().end(memory);
    }

    public double strength(Memory memory, Instant time) {
        Instant used = lastUsed.get(memory.id());
        return (used == null || used.isAfter(time)
                        ? memory.decay()
                        : memory.decay().reinforcedAt(used))
                .at(time);
    }

    private Succession succession() {
        Succession succession = lookups.succession;
        if (succession == null) {
            succession = new Succession(this);
            lookups.succession = succession;
        }
        return succession;
    }

    private List<Memory> named(String name) {
        Map<String, List<Memory>> byName = lookups.byName;
        if (byName == null) {
            var names = new HashMap<String, List<Memory>>();
            for (Memory memory : memories) {
                var keys = new HashSet<>(List.of(
                        nameKey(memory.path()),
                        memory.title().toLowerCase(Locale.ROOT).replace(' ', '-')));
                memory.aliases().forEach(alias -> keys.add(nameKey(alias)));
                keys.forEach(key ->
                        names.computeIfAbsent(key, _ -> new ArrayList<>(1)).add(memory));
            }
            byName = names;
            lookups.byName = names;
        }
        List<Memory> titled = byName.get(name.strip().toLowerCase(Locale.ROOT).replace(' ', '-'));
        return titled != null ? titled : byName.getOrDefault(nameKey(name), List.of());
    }

    /** A path's or name's last part, without a file ending or Mnemonic's {@code type:} prefix. */
    private static String nameKey(String name) {
        String key = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf(':')) + 1)
                .strip()
                .toLowerCase(Locale.ROOT);
        String ending = key.endsWith(Layout.SUFFIX) ? Layout.SUFFIX : key.endsWith(".md") ? ".md" : "";
        return key.substring(0, key.length() - ending.length()).replace(' ', '-');
    }

    private static boolean isPreferred(Memory one, Memory other) {
        return Comparator.comparing((Memory memory) -> !memory.is(Memory.Mark.ARCHIVED))
                        .thenComparing(memory -> memory.dates().modified())
                        .thenComparing(Memory::path)
                        .compare(one, other)
                > 0;
    }
}
