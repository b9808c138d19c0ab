package dev.loci.link;

import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.injection.Mutes;
import dev.loci.ledger.Review;
import dev.loci.ledger.Reviews;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.Snapshot;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.project.Wing;
import dev.loci.vault.Incoming;
import dev.loci.vault.Tombstone;
import dev.loci.vault.Tombstones;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** This computer's memories, reviews and mutes at one moment, by their facts' keys. */
final class LocalFacts {
    /** Its content is read only if it has to be sent. */
    record Local(Fact.Kind kind, String name, String version, Incoming.Opener content) {
        byte[] bytes() throws IOException {
            try (InputStream in = content.open()) {
                return in.readAllBytes();
            }
        }
    }

    final Map<String, Local> all = new HashMap<>();

    /** Files that are there, but personal, excluded or unreadable. They are neither sent, deleted nor overwritten. */
    final Set<String> untouchable = new HashSet<>();

    private final MemoryStore store;
    private final Homebound homebound;
    private final Reviews reviews;
    private final Mutes mutes;

    LocalFacts(MemoryStore store, Homebound homebound) throws IOException {
        this.store = store;
        this.homebound = homebound;
        this.reviews = new Reviews(store.home(), store.publisher());
        this.mutes = new Mutes(store.home(), store.publisher());
        Snapshot snapshot = store.snapshot();
        for (Memory memory : snapshot.memories()) {
            if (memory.is(Memory.Mark.LOCAL) || isExcluded(memory.path())) {
                untouchable.add(Fact.Kind.MEMORY.keyOf(memory.path()));
            } else {
                add(new Local(
                        Fact.Kind.MEMORY,
                        memory.path(),
                        memory.version(),
                        () -> Files.newInputStream(store.root().resolve(memory.path()))));
            }
        }
        snapshot.problems()
                .forEach(problem -> untouchable.add(Fact.Kind.MEMORY.keyOf(store.root()
                        .relativize(store.root().resolve(problem.path()))
                        .toString()
                        .replace('\\', '/'))));
        reviews.all().forEach((id, review) -> add(Fact.Kind.REVIEW, id, Json.MAPPER.writeValueAsBytes(review)));
        mutes.ids().forEach(id -> add(Fact.Kind.MUTE, id, new byte[0]));
    }

    boolean refuses(Fact fact) {
        return untouchable.contains(fact.key())
                || (fact.kind() == Fact.Kind.MEMORY && fact.name() != null && isExcluded(fact.name()));
    }

    /** Changes when something that was refused may no longer be. */
    long basis() {
        return Hashes.key(homebound.basis() + " " + new TreeSet<>(untouchable));
    }

    /** Its sender may have brought it back, and the news of that may be on its way. Taking it would pass for deleting it. */
    static boolean isForgotten(Fact fact, Transaction transaction, Tombstones tombstones) {
        String name = fact.name();
        byte[] content = fact.content();
        return name != null
                && content != null
                && switch (fact.kind()) {
                    case MEMORY ->
                        transaction
                                .forgotten()
                                .placeFor(name, content, transaction.reader())
                                .isEmpty();
                    case REVIEW ->
                        tombstones.holding(Tombstone.Kind.SESSION).stream()
                                .anyMatch(session -> session.reviews().contains(name));
                    case MUTE -> false;
                };
    }

    /** Makes the fact hold here, without the texts that were forgotten. */
    void apply(Fact fact, Transaction transaction, Tombstones tombstones) throws IOException {
        Local before = all.get(fact.key());
        String name = fact.name() != null ? fact.name() : before != null ? before.name() : null;
        if (name == null) {
            return;
        }
        Optional<byte[]> content = Optional.ofNullable(fact.content());
        switch (fact.kind()) {
            case MEMORY ->
                (content.isEmpty()
                                ? Optional.of(name)
                                : transaction.forgotten().placeFor(name, content.get(), transaction.reader()))
                        .ifPresent(path -> transaction.write(path, content.map(tombstones.eraser()::erase)));
            case REVIEW -> {
                // Recording alone would keep corrections that this version has not.
                reviews.record(name, Review.withdrawal(store.now()));
                if (content.isPresent()) {
                    reviews.record(
                            name, Json.MAPPER.readValue(tombstones.eraser().erase(content.get()), Review.class));
                }
            }
            case MUTE -> mutes.set(name, content.isPresent());
        }
        all.remove(fact.key());
        content.ifPresent(bytes -> add(fact.kind(), name, bytes));
    }

    private boolean isExcluded(String path) {
        Wing wing = Layout.wingOf(path);
        return wing.isProject() && homebound.covers(wing.toString());
    }

    private void add(Fact.Kind kind, String name, byte[] content) {
        add(new Local(kind, name, MemoryReader.versionOf(content), () -> new ByteArrayInputStream(content)));
    }

    private void add(Local local) {
        all.put(local.kind().keyOf(local.name()), local);
    }
}
