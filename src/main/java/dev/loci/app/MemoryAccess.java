package dev.loci.app;

import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import dev.loci.memory.store.Catalog;
import dev.loci.memory.store.Forgotten;
import dev.loci.memory.store.History;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.text.FileProblem;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What every use case of memories starts from: the store, and where the caller stands in it. */
final class MemoryAccess implements Closeable {
    private static final int MOST_PROBLEMS = 5;

    /** The store at one moment, as one caller sees it. */
    record Look(MemoryStore store, Snapshot snapshot, Viewpoint viewpoint, Instant time, ZoneId zone) {
        MemoryInfo info(Memory memory) {
            return MemoryInfo.of(memory, snapshot, time, store.root());
        }
    }

    private final Home home;
    private final Publisher publisher;
    private final Vault vault;
    private final Catalog catalog;

    MemoryAccess(Home home, Publisher publisher, Vault vault) {
        this.home = home;
        this.publisher = publisher;
        this.vault = vault;
        this.catalog = new Catalog(home, publisher);
    }

    MemoryStore store(Caller caller) throws IOException {
        return MemoryStore.open(home, caller.environment(), publisher, catalog, () -> {
            Tombstones tombstones = vault.tombstones();
            return new Forgotten(
                    tombstones.eraser(), id -> tombstones.overMemory(id).isPresent());
        });
    }

    /** @param knownAt null for now */
    Look look(Caller caller, Scope scope, @Nullable Instant knownAt) throws IOException {
        MemoryStore store = store(caller);
        Snapshot snapshot = knownAt == null ? store.snapshot() : new History(store).knownAt(knownAt);
        return new Look(
                store,
                snapshot,
                viewpoint(caller, scope, snapshot::memories),
                requireNonNullElse(knownAt, store.now()),
                caller.environment().clock().getZone());
    }

    Viewpoint viewpoint(Caller caller, Scope scope, Supplier<List<Memory>> stored) throws IOException {
        return Viewpoint.of(scope, caller.environment(), vault.projectNames(), stored);
    }

    static void warnOfProblems(Caller caller, List<FileProblem> problems) {
        problems.stream()
                .limit(MOST_PROBLEMS)
                .forEach(problem -> caller.warnings().accept(problem + ". The file was skipped and left as it is."));
        if (problems.size() > MOST_PROBLEMS) {
            caller.warnings()
                    .accept("%d more files cannot be read. `loci curate` lists them all."
                            .formatted(problems.size() - MOST_PROBLEMS));
        }
    }

    @Override
    public void close() throws IOException {
        catalog.close();
    }
}
