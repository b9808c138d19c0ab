package dev.loci.link;

import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.home.HomeFile;
import dev.loci.memory.edit.Rivals;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Brings memories, reviews and mutes to the same version on every computer.
 *
 * <p>A version replaces those that its clock comes after. Of two that were made apart, every computer picks the same: an edit before
 * a deletion, then the later. A memory that loses is kept beside the other.
 */
final class Facts {
    /** The version that this computer has, and the parcel that holds it, if it is known to be in one. */
    record Agreed(
            Fact.Kind kind,
            Map<String, Long> clock,
            Instant time,
            String version,
            @Nullable String parcel) {}

    record Stored(String folder, Map<String, Agreed> facts) {}

    /** A fact, and the parcel that it came in. */
    record Arrived(Fact fact, String parcel) {}

    /** How many were changed here, and the parcels that had some which stay out, each with the {@link #basis} of that. */
    record Merged(int changed, Map<String, Long> leftOut) {}

    private final MemoryStore store;
    private final Vault vault;
    private final Homebound homebound;
    private final String computer;
    private final Map<String, Agreed> agreed = new TreeMap<>();
    private final boolean startsAnew;
    private Stored saved;

    Facts(MemoryStore store, Vault vault, Homebound homebound, String computer) throws IOException {
        this.store = store;
        this.vault = vault;
        this.homebound = homebound;
        this.computer = computer;
        saved = Json.read(file(), Stored.class).orElse(new Stored("", Map.of()));
        agreed.putAll(saved.facts());
        boolean sameFolder = saved.folder().equals(store.root().toString());
        boolean lost = (!sameFolder || Folders.list(store.root()).isEmpty())
                && agreed.values()
                        .removeIf(each -> each.kind() == Fact.Kind.MEMORY
                                && !each.version().isEmpty());
        startsAnew = lost || !sameFolder;
    }

    /** Whether the memories' folder is another, or gone. That deletes nothing elsewhere: all facts are read again. */
    boolean startsAnew() {
        return startsAnew;
    }

    /** Changes when a fact that stayed out may be taken. */
    long basis() throws IOException {
        return new LocalFacts(store, homebound).basis();
    }

    Merged merge(List<Arrived> arrived) throws IOException {
        return arrived.isEmpty()
                ? new Merged(0, Map.of())
                : store.change(transaction -> {
                    LocalFacts local = noticeChanges();
                    Tombstones tombstones = vault.tombstones();
                    var leftOut = new HashMap<String, Long>();
                    int changed = 0;
                    for (List<Arrived> versions : arrived.stream()
                            .collect(Collectors.groupingBy(each -> each.fact().key()))
                            .values()) {
                        for (Arrived each : versions) {
                            if (local.refuses(each.fact())) {
                                leftOut.computeIfAbsent(each.parcel(), _ -> local.basis());
                            } else if (versions.stream()
                                            .noneMatch(other -> isAfter(
                                                    other.fact().clock(),
                                                    each.fact().clock()))
                                    && take(each, local, transaction, tombstones)) {
                                changed++;
                            }
                        }
                    }
                    transaction.commit("Take in memories from another computer");
                    save();
                    return new Merged(changed, leftOut);
                });
    }

    /** The versions that none of those parcels holds. */
    List<Fact> unsent(Set<String> counting, Predicate<String> reviewStaysHome) throws IOException {
        LocalFacts local = noticeChanges();
        var unsent = new ArrayList<Fact>();
        for (var entry : agreed.entrySet()) {
            Agreed version = entry.getValue();
            LocalFacts.Local here = local.all.get(entry.getKey());
            if (!counting.contains(version.parcel())
                    && !local.untouchable.contains(entry.getKey())
                    && !(here != null && here.kind() == Fact.Kind.REVIEW && reviewStaysHome.test(here.name()))) {
                var fact = new Fact(
                        version.kind(),
                        entry.getKey(),
                        version.clock(),
                        version.time(),
                        here == null ? null : here.name(),
                        here == null ? null : here.bytes());
                // One that is being edited just now goes with the next round.
                if (fact.version().equals(version.version())) {
                    unsent.add(fact);
                }
            }
        }
        save();
        return unsent;
    }

    void sent(List<Fact> facts, String parcel) throws IOException {
        facts.forEach(fact ->
                agreed.put(fact.key(), new Agreed(fact.kind(), fact.clock(), fact.time(), fact.version(), parcel)));
        save();
    }

    /** Whatever differs from the agreed version was changed here, by Loci or by hand. */
    private LocalFacts noticeChanges() throws IOException {
        var local = new LocalFacts(store, homebound);
        Instant now = store.now();
        local.all.forEach((key, here) -> notice(key, here.kind(), here.version(), now));
        for (var entry : List.copyOf(agreed.entrySet())) {
            if (!local.all.containsKey(entry.getKey()) && !local.untouchable.contains(entry.getKey())) {
                notice(entry.getKey(), entry.getValue().kind(), "", now);
            }
        }
        return local;
    }

    private void notice(String key, Fact.Kind kind, String version, Instant now) {
        Agreed before = agreed.get(key);
        if (before == null || !before.version().equals(version)) {
            var clock = new TreeMap<>(before == null ? Map.<String, Long>of() : before.clock());
            // Counting from the time keeps a change ahead of this computer's earlier ones even if these notes were
            // lost.
            clock.put(computer, Math.max(clock.getOrDefault(computer, 0L) + 1, now.toEpochMilli()));
            agreed.put(key, new Agreed(kind, clock, now, version, null));
        }
    }

    /** Whether it changed anything here. */
    private boolean take(Arrived arrived, LocalFacts local, Transaction transaction, Tombstones tombstones)
            throws IOException {
        Fact theirs = arrived.fact();
        var sent = new Agreed(theirs.kind(), theirs.clock(), theirs.time(), theirs.version(), arrived.parcel());
        Agreed ours = agreed.getOrDefault(theirs.key(), new Agreed(theirs.kind(), Map.of(), Instant.EPOCH, "", null));
        if (isAfter(ours.clock(), sent.clock()) || LocalFacts.isForgotten(theirs, transaction, tombstones)) {
            return false;
        }
        boolean apart = !isAfter(sent.clock(), ours.clock());
        Agreed winner = apart
                ? BinaryOperator.maxBy(Comparator.comparing(
                                        (Agreed each) -> !each.version().isEmpty())
                                .thenComparing(Agreed::time)
                                .thenComparing(Agreed::version))
                        .apply(sent, ours)
                : sent;
        boolean differs = !sent.version().equals(ours.version());
        LocalFacts.Local here = local.all.get(theirs.key());
        byte[] content = theirs.content();
        if (apart && differs && here != null && content != null && theirs.kind() == Fact.Kind.MEMORY) {
            byte[] clean = tombstones.eraser().erase(content);
            Rivals.keepBeside(
                    transaction,
                    here.name(),
                    winner.equals(sent) ? here.bytes() : clean,
                    winner.equals(sent) ? clean : here.bytes());
        }
        var clock = new TreeMap<>(ours.clock());
        sent.clock().forEach((id, count) -> clock.merge(id, count, Math::max));
        agreed.put(
                theirs.key(),
                new Agreed(
                        winner.kind(),
                        clock,
                        winner.time(),
                        winner.version(),
                        clock.equals(winner.clock()) ? winner.parcel() : null));
        if (differs && winner.equals(sent)) {
            local.apply(theirs, transaction, tombstones);
        }
        return differs;
    }

    private static boolean isAfter(Map<String, Long> clock, Map<String, Long> other) {
        return !clock.equals(other)
                && other.entrySet().stream()
                        .allMatch(entry -> clock.getOrDefault(entry.getKey(), 0L) >= entry.getValue());
    }

    private void save() throws IOException {
        var now = new Stored(store.root().toString(), new TreeMap<>(agreed));
        if (!now.equals(saved)) {
            store.publisher().publish(file(), Json.MAPPER.writeValueAsBytes(now));
            saved = now;
        }
    }

    private Path file() {
        return store.home().path(HomeFile.LINK_FACTS);
    }
}
