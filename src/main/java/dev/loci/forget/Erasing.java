package dev.loci.forget;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.capture.Capture;
import dev.loci.disk.Folders;
import dev.loci.disk.Lock;
import dev.loci.guard.Guards;
import dev.loci.home.Caller;
import dev.loci.home.HomeFile;
import dev.loci.index.Index;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import dev.loci.redact.Eraser;
import dev.loci.redact.Fingerprint;
import dev.loci.stores.Stores;
import dev.loci.vault.Tombstone;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import dev.loci.vectors.Embedding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Changes the tombstones, and makes the whole home agree with them.
 *
 * <p>A marker is published before the tombstones and deleted after the last step. Every step can be repeated, so whoever finds
 * the marker runs them all again.
 */
final class Erasing {
    /** A shorter id would be found in texts that have nothing to do with it. */
    private static final int SHORTEST_ID = 8;

    /** How much has to be done. What was in the bin has left the cache already. */
    private enum Extent {
        BIN,
        ALL
    }

    private final Stores stores;
    private final Vault vault;
    private final Index index;
    private final MemoryAccess memories;
    private final Capture capture;
    private final Embedding embedding;

    Erasing(Stores stores, Capture capture, Embedding embedding) {
        this.stores = stores;
        this.vault = stores.vault();
        this.index = stores.index();
        this.memories = stores.memories();
        this.capture = capture;
        this.embedding = embedding;
    }

    /**
     * Finishes an interrupted run, and erases what has been in the bin for long enough. With nothing to do it takes no lock.
     *
     * @param patience how long to wait for a run that is under way
     */
    void catchUp(Caller caller, Duration patience) throws IOException {
        if (Files.exists(marker()) || hasExpired(caller)) {
            vault.requireKnownFormat();
            try (Lock lock = Lock.tryAcquire(lockFile(), patience).orElse(null)) {
                if (lock != null && Files.exists(marker())) {
                    boolean bin = Files.readString(marker()).strip().equals(Extent.BIN.name());
                    run(caller, UnaryOperator.identity(), bin ? Extent.BIN : Extent.ALL);
                } else if (lock != null && hasExpired(caller)) {
                    run(caller, UnaryOperator.identity(), Extent.BIN);
                }
            }
        }
    }

    void change(Caller caller, UnaryOperator<Tombstones> change) throws IOException {
        try (var _ = Lock.acquire(lockFile())) {
            run(caller, change, Extent.ALL);
        } catch (IOException | LociException e) {
            if (!Files.exists(marker())) {
                throw e;
            }
            throw LociException.failure(
                    "Forgetting has begun, but one step failed: %s\nOnce that is put right, run the command again."
                            .formatted(LociException.describe(e)),
                    e);
        }
    }

    /** Finds the mentions of those sessions and memories. */
    static Eraser idsOf(Collection<Tombstone> tombstones) {
        return new Eraser(tombstones.stream()
                .filter(item -> item.kind() != Tombstone.Kind.BLACKBOARD)
                .map(Tombstone::id)
                .filter(id -> id.length() >= SHORTEST_ID)
                .map(Fingerprint::of)
                .toList());
    }

    private void run(Caller caller, UnaryOperator<Tombstones> change, Extent extent) throws IOException {
        MemoryStore store = memories.store(caller);
        capture.exclusively(caller.progress(), () -> {
            caller.progress().report("Forgetting", 0, 0);
            Tombstones before = vault.tombstones();
            Tombstones after = change.apply(before).at(now(caller));
            stores.publisher().publish(marker(), (extent.name() + "\n").getBytes(UTF_8));
            if (!after.sameAs(before)) {
                vault.storeTombstones(after);
            }
            vault.erase(extent == Extent.ALL ? after.eraser() : Eraser.NONE, capture.forgottenTurns(vault, after));
        });
        Tombstones tombstones = vault.tombstones();
        List<Tombstone> sessions = tombstones.holding(Tombstone.Kind.SESSION);
        var traces = new TraceErasure(new HomeFiles(stores.home(), store.root()), stores.publisher());
        var memoryErasure = new MemoryErasure(store, vault, tombstones);
        memoryErasure.run();
        NoteErasure.run(store, vault, tombstones);
        traces.dropReviews(tombstones);
        new Guards(stores.home(), stores.publisher())
                .forget(
                        id -> tombstones.overMemory(id).isPresent(),
                        id -> sessions.stream().anyMatch(session -> session.id().equals(id)));
        if (extent == Extent.ALL) {
            traces.dropReceipts(tombstones, stores.register().read());
            traces.overwrite(tombstones.eraser(), idsOf(sessions));
        }
        memoryErasure.rewriteHistory();
        if (extent == Extent.ALL) {
            capture.exclusively(caller.progress(), () -> {
                // Windows deletes no file that is open.
                index.close();
                traces.dropDerived();
            });
            capture.rebuild(caller.progress());
            embedding.eraseUnused();
        }
        stores.publisher().delete(marker());
    }

    private boolean hasExpired(Caller caller) throws IOException {
        return Files.isDirectory(vault.binFolder())
                && !Folders.files(vault.binFolder()).isEmpty()
                && vault.tombstones().items().stream().anyMatch(item -> item.hasExpired(now(caller)));
    }

    private static Instant now(Caller caller) {
        return caller.environment().clock().instant();
    }

    private Path marker() {
        return vault.path(HomeFile.FORGETTING_MARKER);
    }

    private Path lockFile() throws IOException {
        return stores.home().create().lock("forget");
    }
}
