package dev.loci.decisions;

import static java.nio.charset.StandardCharsets.UTF_8;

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
    public static final Memorised NOTHING = new Memorised(List.of());

    /**
     * A memory that cites conversations.
     *
     * @param passages their hashes
     * @param endedBy null while it holds; else its successor's id or, if it has none, its own
     */
    public record Citing(
            String id,
            List<String> passages,
            String gist,
            @Nullable String endedBy) {}

    private final Map<String, Citing> byId = new HashMap<>();
    private final Map<String, List<Citing>> byPassage = new HashMap<>();

    public Memorised(List<Citing> memories) {
        for (Citing memory : memories) {
            byId.put(memory.id(), memory);
            memory.passages()
                    .forEach(passage -> byPassage
                            .computeIfAbsent(passage, _ -> new ArrayList<>())
                            .add(memory));
        }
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
                        || 2 * Terms.shared(memory.gist(), entry.statement())
                                > Terms.of(entry.statement()).size());
        return Stream.concat(Stream.ofNullable(byId.get(memoryIdOf(entry.id()))), quoting)
                .min(Comparator.comparing(memory -> memory.endedBy() != null));
    }

    /** Whether memories were drawn from the passage, and all have ended. */
    public boolean haveEnded(String passage) {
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
