package dev.loci.memory.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Lock;
import dev.loci.disk.OwnerOnly;
import dev.loci.disk.Publisher;
import dev.loci.git.Committer;
import dev.loci.git.GitCheck;
import dev.loci.git.GitRepair;
import dev.loci.git.GitRepository;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.Setting;
import dev.loci.home.Settings;
import dev.loci.memory.Decay;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.Rooms;
import dev.loci.memory.Snapshot;
import dev.loci.memory.mif.Dialects;
import dev.loci.memory.mif.MifFile;
import dev.loci.model.LociException;
import dev.loci.redact.RulesVersion;
import dev.loci.text.FileProblem;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import dev.loci.yaml.Trees;
import dev.loci.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The folder of memories. Each snapshot looks at the files anew, so hand edits are seen at once. */
public final class MemoryStore {
    public static final Setting FOLDER = new Setting(
            "memories.folder",
            Setting.Type.FOLDER,
            "memories",
            "Where memories are kept. It may be an existing Mnemonic folder.");

    /** Work done while no other Loci process can change the store. */
    @FunctionalInterface
    public interface Work<T> {
        T in(Transaction transaction) throws IOException;
    }

    private final Path root;
    private final Home home;
    private final Environment environment;
    private final Publisher publisher;

    private final CardCatalog catalog;
    private final Forgotten.Source forgotten;

    private MemoryStore(
            Path root,
            Home home,
            Environment environment,
            Publisher publisher,
            CardCatalog catalog,
            Forgotten.Source forgotten) {
        this.forgotten = forgotten;
        this.root = root;
        this.home = home;
        this.environment = environment;
        this.publisher = publisher;
        this.catalog = catalog;
    }

    /** Opens the folder that the settings name. The commands of one process may share a catalog. */
    static MemoryStore open(
            Home home, Environment environment, Publisher publisher, CardCatalog catalog, Forgotten.Source forgotten)
            throws IOException {
        Settings settings = Settings.load(home);
        String written = settings.text(FOLDER);
        Path root = written.startsWith("~/")
                ? environment.userHome().resolve(written.substring(2))
                : settings.folder(FOLDER).orElse(home.root().resolve(FOLDER.fallback()));
        return new MemoryStore(root.normalize(), home, environment, publisher, catalog, forgotten);
    }

    public Path root() {
        return root;
    }

    public Home home() {
        return home;
    }

    public Environment environment() {
        return environment;
    }

    public Publisher publisher() {
        return publisher;
    }

    public Instant now() {
        return environment.clock().instant().truncatedTo(ChronoUnit.MILLIS);
    }

    /** The files as they are now. */
    public Snapshot snapshot() throws IOException {
        if (!Files.isDirectory(root)) {
            return new Snapshot(List.of(), List.of());
        }
        var problems = new ArrayList<FileProblem>();
        return catalog.read(root, this::reader, basis(problems)).with(problems, uses().read());
    }

    /** Does the part of a snapshot that does not depend on the moment, so that it can be done ahead. */
    public void prepare() {
        catalog.loadIfNeeded(basis(new ArrayList<>()));
    }

    private long basis(List<FileProblem> problems) {
        ObjectNode rooms = ownRooms(problems);
        return ((long) (root.toString().hashCode() ^ RulesVersion.CURRENT.hashCode()) << 32)
                + (rooms == null ? 0 : rooms.toString().hashCode());
    }

    public MemoryReader reader() {
        return new MemoryReader(new Rooms(requireNonNullElse(ownRooms(new ArrayList<>()), Trees.object())));
    }

    /** The memory's file as written. For a memory from an earlier time, it is that time's version. */
    public MifFile open(Memory memory) throws IOException {
        Path file = root.resolve(memory.path());
        try {
            byte[] content = Files.exists(file) ? SavedText.bytes(file, SavedText.MAX_BYTES) : new byte[0];
            if (!MemoryReader.versionOf(content).equals(memory.version())) {
                content = withGit(git -> git.content(memory.version()), Optional.<byte[]>empty())
                        .orElse(content);
            }
            return MifFile.parse(content);
        } catch (Malformed e) {
            throw LociException.damage(e.in(file) + ". The file was left as it is.");
        }
    }

    /** The memory's file in the current dialect, without secrets. */
    public MifFile openClean(Memory memory) throws IOException {
        try {
            return Dialects.current(open(memory)).redacted();
        } catch (Malformed e) {
            throw LociException.damage(e.in(root.resolve(memory.path())) + ". The file was left as it is.");
        }
    }

    /** Restores the memories' strength. */
    public void reinforce(Collection<Memory> used) throws IOException {
        List<String> fading = used.stream()
                .filter(memory -> memory.decay().model() != Decay.Model.NONE)
                .map(Memory::id)
                .toList();
        if (!fading.isEmpty()) {
            uses().record(fading, now());
        }
    }

    public <T> T change(Work<T> work) throws IOException {
        try (var _ = Lock.acquire(home.create().lock("memories"))) {
            OwnerOnly.createFolder(root);
            finishInterrupted();
            return work.in(new Transaction(this, forgotten.read()));
        } catch (IOException | RuntimeException e) {
            blameDamage(e);
            throw e;
        }
    }

    /** Whether a change of several files is under way or was interrupted. */
    static boolean hasUnfinishedChange(Home home) {
        return Files.exists(Journal.fileIn(home));
    }

    /** Finishes an interrupted change. One that is under way is left to its writer. */
    void catchUp() throws IOException {
        try (Lock lock = Lock.tryAcquire(home.lock("memories"), Duration.ZERO).orElse(null)) {
            if (lock != null) {
                finishInterrupted();
            }
        }
    }

    /** Mends the git directory, and returns where the old history is if a new one had to be begun. */
    public Optional<Path> repairHistory() throws IOException {
        try (var _ = Lock.acquire(home.create().lock("memories"))) {
            return new GitRepair(root, environment, publisher)
                    .run(snapshot().memories().stream()
                            .filter(memory -> !memory.is(Memory.Mark.LOCAL))
                            .map(Memory::path)
                            .toList());
        }
    }

    /** After a crash the files can be as they should be, so that no change follows, while git is still behind. */
    private void finishInterrupted() throws IOException {
        var journal = new Journal(this);
        journal.replay();
        journal.drop();
        if (Committer.mayBeInterrupted(root)) {
            try (var git = GitRepository.openOrCreate(root, environment, publisher);
                    var committer = new Committer(git, publisher)) {
                committer.finishInterrupted();
            }
        }
    }

    /** JGit's own words for damage name neither the place nor a remedy. */
    private void blameDamage(Exception failure) {
        List<GitCheck.Fault> faults = failure instanceof LociException ? List.of() : GitCheck.faults(root);
        if (!faults.isEmpty()) {
            throw LociException.failure(
                    faults.getFirst().problem() + ". The memories' files are intact. Run `loci check --repair`.",
                    failure);
        }
    }

    /** A path in the store that is safe to write: a link that came with a pull must not lead a write outside. */
    public Path writable(String path) {
        Path file = root.resolve(path).normalize();
        boolean safe = file.startsWith(root.normalize())
                && !path.toLowerCase(Locale.ROOT).startsWith(".git/");
        for (Path at = file; safe && !at.equals(root.normalize()); at = requireNonNull(at.getParent())) {
            safe = !Files.isSymbolicLink(at);
        }
        if (!safe) {
            throw LociException.failure(
                    "%s leads out of the memories' folder, so nothing was written.".formatted(file));
        }
        return file;
    }

    /** Something read from git. */
    @FunctionalInterface
    interface GitQuery<T> {
        T ask(GitRepository git) throws IOException;
    }

    <T> T withGit(GitQuery<T> query, T withoutRepository) throws IOException {
        try (GitRepository git = GitRepository.openIfPresent(root, environment).orElse(null)) {
            return git == null ? withoutRepository : query.ask(git);
        } catch (IOException | RuntimeException e) {
            blameDamage(e);
            throw e;
        }
    }

    Uses uses() {
        return new Uses(home, publisher);
    }

    private @Nullable ObjectNode ownRooms(List<FileProblem> problems) {
        Path file = root.resolve(Rooms.FILE);
        try {
            return Files.exists(file) ? Yaml.read(file).tree() : null;
        } catch (Malformed e) {
            problems.add(e.in(file));
        } catch (IOException e) {
            problems.add(new FileProblem(file.toString(), 1, LociException.describe(e)));
        }
        return null;
    }
}
