package dev.loci.memory.store;

import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Publisher;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.Snapshot;
import dev.loci.project.ProjectRegister;
import dev.loci.project.Projects;
import dev.loci.project.Scope;
import dev.loci.project.Viewpoint;
import dev.loci.project.Wing;
import dev.loci.project.WorkFolder;
import dev.loci.text.FileProblem;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What every use case of memories starts from: the store, and where the caller stands in it. */
public final class MemoryAccess implements Closeable {
    private static final int MOST_PROBLEMS = 5;

    /** The store at one moment, as one caller sees it. */
    public record Look(
            MemoryStore store, Snapshot snapshot, Projects projects, Viewpoint viewpoint, Instant time, ZoneId zone) {
        public MemoryInfo info(Memory memory) {
            return MemoryInfo.of(memory, projectOf(memory), snapshot, time, store.root());
        }

        public String projectOf(Memory memory) {
            return projects.present(memory.wing().toString());
        }

        public boolean sees(Memory memory) {
            return viewpoint.sees(memory.wing());
        }

        public int distance(Memory memory) {
            return viewpoint.distance(memory.wing());
        }

        public Look at(Instant other) {
            return new Look(store, snapshot, projects, viewpoint, other, zone);
        }
    }

    private final Home home;
    private final Publisher publisher;
    private final Forgotten.Source forgotten;
    private final CardCatalog catalog;
    private final ProjectRegister register;

    public MemoryAccess(Home home, Publisher publisher, Forgotten.Source forgotten, ProjectRegister register) {
        this.register = register;
        this.home = home;
        this.publisher = publisher;
        this.forgotten = forgotten;
        this.catalog = new CardCatalog(home, publisher);
    }

    public MemoryStore store(Caller caller) throws IOException {
        return MemoryStore.open(home, caller.environment(), publisher, catalog, forgotten);
    }

    /** As it had been recorded by {@code knownAt}; null means now. */
    public Look look(Caller caller, Scope scope, @Nullable Instant knownAt) throws IOException {
        MemoryStore store = store(caller);
        Snapshot snapshot = knownAt == null ? store.snapshot() : new History(store).knownAt(knownAt);
        return look(caller, scope, store, snapshot).at(requireNonNullElse(knownAt, store.now()));
    }

    public Look look(Caller caller, Scope scope, MemoryStore store, Snapshot snapshot) throws IOException {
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
    public Wing claim(WorkFolder sighting) throws IOException {
        return Wing.ofProject(register.enter(List.of(sighting)).wouldBe(sighting));
    }

    /** The same for the caller's folder, if the scope means that. */
    public Look claim(Caller caller, Scope scope, Look look) throws IOException {
        if (look.viewpoint().checkout().isEmpty()) {
            return look;
        }
        claim(WorkFolder.of(caller.environment().projectFolder()));
        return look(caller, scope, look.store(), look.snapshot());
    }

    public void catchUp(Caller caller) throws IOException {
        if (MemoryStore.hasUnfinishedChange(home)) {
            store(caller).catchUp();
        }
    }

    /** The projects that have memories, under the names that those were stored with. */
    public static Set<String> projectsOf(Snapshot snapshot) {
        return snapshot.memories().stream()
                .map(Memory::wing)
                .distinct()
                .filter(Wing::isProject)
                .map(Wing::toString)
                .collect(Collectors.toSet());
    }

    public static void warnOfProblems(Caller caller, List<FileProblem> problems) {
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
