package dev.loci.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.memory.Link;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the memories have made of conversations. The ledger follows them: an entry that has a memory is told through that, and ends with it. */
public final class Memorised {
    static final Memorised NOTHING = new Memorised(List.of());

    /**
     * A memory that cites conversations.
     *
     * @param passages their hashes
     * @param endedBy null while it holds; else its successor's id or, if it has none, its own
     */
    record Citing(
            String id,
            List<String> passages,
            String gist,
            @Nullable String endedBy) {}

    private final Map<String, Citing> byId = new HashMap<>();
    private final Map<String, List<Citing>> byPassage = new HashMap<>();

    Memorised(List<Citing> memories) {
        for (Citing memory : memories) {
            byId.put(memory.id(), memory);
            memory.passages()
                    .forEach(passage -> byPassage
                            .computeIfAbsent(passage, _ -> new ArrayList<>())
                            .add(memory));
        }
    }

    static Memorised of(Snapshot snapshot, Instant now) {
        List<Citing> citing = new ArrayList<>();
        for (Memory memory : snapshot.memories()) {
            String endedBy = memory.cited().isEmpty() ? null : endedBy(memory, snapshot, now);
            // One that is not told itself must not silence the entry that it cites.
            if (endedBy != null || (!memory.cited().isEmpty() && memory.isVouchedFor())) {
                citing.add(new Citing(memory.id(), memory.cited(), memory.gist(), endedBy));
            }
        }
        return new Memorised(citing);
    }

    private static @Nullable String endedBy(Memory memory, Snapshot snapshot, Instant now) {
        return switch (snapshot.status(memory, now)) {
            case CURRENT, UPCOMING -> null;
            case EXPIRED, ARCHIVED -> memory.id();
            case SUPERSEDED ->
                snapshot.edges(memory).stream()
                        .filter(edge -> edge.type().equals(Link.SUPERSEDED_BY))
                        .map(Snapshot.Edge::target)
                        .findFirst()
                        .orElse(memory.id());
        };
    }

    /** The id that the memory of a confirmed entry gets, so that it is never made twice. */
    public static String memoryIdOf(String entryId) {
        return UUID.nameUUIDFromBytes(("decision " + entryId).getBytes(UTF_8)).toString();
    }

    /** The memory of an entry; of several, one that holds. A message can lay down several things, so their words must meet too. */
    Optional<Citing> of(Decision entry, boolean onlyOneInItsMessage) {
        if (byId.isEmpty() || entry.reply() == null) {
            return Optional.empty();
        }
        Stream<Citing> quoting = byPassage.getOrDefault(entry.reply().source().sha256(), List.of()).stream()
                .filter(memory -> onlyOneInItsMessage
                        || 2 * Subjects.shared(memory.gist(), entry.statement())
                                > Subjects.of(entry.statement()).size());
        return Stream.concat(Stream.ofNullable(byId.get(memoryIdOf(entry.id()))), quoting)
                .min(Comparator.comparing(memory -> memory.endedBy() != null));
    }

    /** Whether memories were drawn from the passage, and all have ended. */
    boolean haveEnded(String passage) {
        List<Citing> citing = byPassage.getOrDefault(passage, List.of());
        return !citing.isEmpty() && citing.stream().allMatch(memory -> memory.endedBy() != null);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Memorised same && byId.equals(same.byId);
    }

    @Override
    public int hashCode() {
        return byId.hashCode();
    }
}
