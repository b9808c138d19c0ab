package dev.loci.app;

import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import dev.loci.memory.store.Catalog;
import dev.loci.memory.store.Forgotten;
import dev.loci.memory.store.History;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.text.FileProblem;
import dev.loci.project.Projects;
import dev.loci.project.Register;
import dev.loci.project.Scope;
import dev.loci.project.Sighting;
import dev.loci.project.Viewpoint;
import dev.loci.project.Wing;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What every use case of memories starts from: the store, and where the caller stands in it. */
final class MemoryAccess implements Closeable {
    private static final int MOST_PROBLEMS = 5;

    /** The store at one moment, as one caller sees it. */
    record Look(
            MemoryStore store, Snapshot snapshot, Projects projects, Viewpoint viewpoint, Instant time, ZoneId zone) {
        MemoryInfo info(Memory memory) {
            return MemoryInfo.of(memory, projectOf(memory), snapshot, time, store.root());
        }

        String projectOf(Memory memory) {
            return projects.present(memory.wing().toString());
        }

        boolean sees(Memory memory) {
            return viewpoint.sees(memory.wing());
        }

        int distance(Memory memory) {
            return viewpoint.distance(memory.wing());
        }

        Look at(Instant other) {
            return new Look(store, snapshot, projects, viewpoint, other, zone);
        }
    }

    private final Home home;
    private final Publisher publisher;
    private final Vault vault;
    private final Catalog catalog;
    private final Register register;

    MemoryAccess(Home home, Publisher publisher, Vault vault, Register register) {
        this.register = register;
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
        return look(caller, scope, store, snapshot).at(requireNonNullElse(knownAt, store.now()));
    }

    Look look(Caller caller, Scope scope, MemoryStore store, Snapshot snapshot) throws IOException {
        Environment environment = caller.environment();
        Projects projects = register.readIn(environment.projectFolder());
        return new Look(
                store,
                snapshot,
                projects,
                projects.viewpoint(scope, environment, () -> projectsOf(snapshot)),
                store.now(),
                environment.clock().getZone());
    }

    /** Before something is stored for a folder, its name is settled, so that no namesake can get it meanwhile. */
    Wing claim(Sighting sighting) throws IOException {
        return Wing.ofProject(register.enter(List.of(sighting)).wouldBe(sighting));
    }

    /** The same for the caller's folder, if the scope means that. */
    Look claim(Caller caller, Scope scope, Look look) throws IOException {
        if (look.viewpoint().checkout().isEmpty()) {
            return look;
        }
        claim(Sighting.of(caller.environment().projectFolder()));
        return look(caller, scope, look.store(), look.snapshot());
    }

    /** The projects that have memories, under the names that those were stored with. */
    static Set<String> projectsOf(Snapshot snapshot) {
        return snapshot.memories().stream()
                .map(Memory::wing)
                .distinct()
                .filter(Wing::isProject)
                .map(Wing::toString)
                .collect(Collectors.toSet());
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
