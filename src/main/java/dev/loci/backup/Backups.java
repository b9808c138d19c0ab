package dev.loci.backup;

import dev.loci.capture.Capture;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Mirror;
import dev.loci.disk.OwnerOnly;
import dev.loci.exchange.Importer;
import dev.loci.exchange.MemoryExchange;
import dev.loci.forget.Forgetting;
import dev.loci.git.GitRepository;
import dev.loci.git.HistoryRewrite;
import dev.loci.home.Caller;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.injection.Mutes;
import dev.loci.ledger.Decisions;
import dev.loci.ledger.Reviews;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.stores.Stores;
import dev.loci.vault.Exclusions;
import dev.loci.vault.Tombstone;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultMerge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Copies of all that cannot be derived again. A backup is laid out as a home, so another computer's home can be merged too. */
public final class Backups {
    private static final String MEMORIES = "memories";

    /**
     * Marks a folder as a backup.
     *
     * @param completed null until a run has ended
     * @param applied the hash of the tombstones that its vault agreed with then
     */
    record Label(@Nullable Instant completed, @Nullable String applied) {}

    /**
     * What restoring would do.
     *
     * @param forgets what the backup has forgotten, and this home has not
     * @param texts whether it has forgotten texts that this home has not
     */
    public record Offer(int files, List<Tombstone> forgets, boolean texts) {}

    /** Its JSON is a promise to scripts. {@code memories} counts those added or updated. */
    public record Restored(VaultMerge files, int memories) {}

    private final Stores stores;
    private final Vault vault;
    private final MemoryAccess memories;
    private final Capture capture;
    private final Forgetting forgetting;
    private final Decisions decisions;

    public Backups(Stores stores, Capture capture, Forgetting forgetting, Decisions decisions) {
        this.stores = stores;
        this.vault = stores.vault();
        this.memories = stores.memories();
        this.capture = capture;
        this.forgetting = forgetting;
        this.decisions = decisions;
    }

    /** Makes a backup, or brings one up to date. Of its originals it loses only what has been forgotten. */
    public VaultMerge create(Caller caller, Path folder) throws IOException {
        MemoryStore store = memories.store(caller);
        Path label = folder.resolve("backup.json");
        requireApart(folder, store);
        if (!Files.exists(label) && !Folders.list(folder).isEmpty()) {
            throw LociException.usage(
                    folder + " is neither empty nor a backup, so nothing was written. Name a new folder.");
        }
        requireOurHistory(folder, store);
        var copy = new Vault(new Home(folder), stores.publisher());
        copy.requireKnownFormat();
        capture.syncOrWarn(caller);
        OwnerOnly.createFolder(folder);
        OwnerOnly.restrict(folder);
        if (!Files.exists(label)) {
            Json.write(stores.publisher(), label, new Label(null, null));
        }
        // This lock keeps a forget from deleting segments that are being read. Capture only adds, and can go on.
        try (var _ = Lock.acquire(stores.home().create().lock("forget"));
                var _ = Lock.acquire(new Home(folder).lock("write"))) {
            Instant now = caller.environment().clock().instant();
            Tombstones tombstones = copy.tombstones().and(vault.tombstones()).at(now);
            String applied = Hashes.sha256(Json.pretty(List.of(tombstones.items(), tombstones.texts())));
            if (!applied.equals(
                    Json.read(label, Label.class).map(Label::applied).orElse(null))) {
                copy.storeTombstones(tombstones);
                copy.erase(tombstones.eraser(), capture.forgottenTurns(copy, tombstones));
            }
            // An exclusion does not reach what was stored before it, so that is copied too.
            copy.storeExclusions(Exclusions.NONE);
            VaultMerge merged = merge(caller, vault, copy);
            copy.storeExclusions(vault.exclusions());
            for (HomeFile file : HomeFile.values()) {
                if (file.backup() == HomeFile.Backup.COPIED) {
                    Mirror.copy(stores.publisher(), stores.home().path(file), new Home(folder).path(file));
                }
            }
            try (var _ = Lock.acquire(stores.home().lock(MEMORIES))) {
                Mirror.copy(stores.publisher(), store.root(), folder.resolve(MEMORIES));
            }
            Json.write(stores.publisher(), label, new Label(now, applied));
            return merged;
        }
    }

    /** It changes nothing. */
    public Offer offer(Caller caller, Path folder) throws IOException {
        Vault theirs = open(caller, folder);
        Tombstones before = vault.tombstones();
        Tombstones after = before.and(theirs.tombstones());
        return new Offer(
                theirs.manifestStamps().size(),
                after.items().stream()
                        .filter(item -> item.holds() && !before.items().contains(item))
                        .toList(),
                !after.texts().equals(before.texts()));
    }

    /** Adds what the backup has and this home lacks. What either has forgotten is forgotten here. The worker is stopped. */
    public Restored restore(Caller caller, Path folder) throws IOException {
        Vault theirs = open(caller, folder);
        stores.home().create();
        restoreChoices(new Home(folder));
        stores.register().adopt(new Home(folder));
        MemoryStore store = memories.store(caller);
        boolean fresh = Folders.list(store.root()).isEmpty();
        if (fresh && Files.isDirectory(folder.resolve(MEMORIES))) {
            store.change(_ -> {
                Mirror.copy(stores.publisher(), folder.resolve(MEMORIES), store.root());
                return store;
            });
        }
        Tombstones forgotten = theirs.tombstones();
        if (!forgotten.and(vault.tombstones()).sameAs(Tombstones.NONE)) {
            forgetting.adopt(caller, forgotten);
        }
        var merged = new VaultMerge[1];
        capture.exclusively(caller.progress(), () -> {
            merged[0] = merge(caller, theirs, vault);
            capture.overwriteForgottenTurns();
            if (!theirs.exclusions().excludesNothing()) {
                vault.storeExclusions(vault.exclusions().and(theirs.exclusions()));
            }
        });
        capture.catchUp(Capture.PATIENT, caller.progress()).totals().problems().forEach(caller.warnings());
        int imported = fresh ? 0 : importMemories(caller, folder);
        decisions.removeFormerCopies(caller, true);
        return new Restored(merged[0], fresh ? store.snapshot().memories().size() : imported);
    }

    private int importMemories(Caller caller, Path folder) throws IOException {
        MemoryExchange exchange = new MemoryExchange(memories);
        Importer.Report report = exchange.store(
                caller,
                exchange.find(caller, List.of(folder.resolve(MEMORIES)), _ -> false, false),
                new Scope.Current());
        MemoryAccess.warnOfProblems(caller, report.problems());
        return report.added() + report.updated();
    }

    /** What was chosen here comes first. Where the memories lay on another computer means nothing on this one. */
    private void restoreChoices(Home theirs) throws IOException {
        Optional<ObjectNode> settings = Json.read(theirs.path(HomeFile.SETTINGS), ObjectNode.class);
        if (settings.isPresent() && !Files.exists(stores.home().path(HomeFile.SETTINGS))) {
            settings.get().remove(MemoryStore.FOLDER.name());
            Json.write(stores.publisher(), stores.home().path(HomeFile.SETTINGS), settings.get());
        }
        var reviews = new Reviews(stores.home(), stores.publisher());
        var known = reviews.all().keySet();
        for (var review : new Reviews(theirs, stores.publisher()).all().entrySet()) {
            if (!known.contains(review.getKey())) {
                reviews.record(review.getKey(), review.getValue());
            }
        }
        for (String id : new Mutes(theirs, stores.publisher()).ids()) {
            new Mutes(stores.home(), stores.publisher()).set(id, true);
        }
    }

    private VaultMerge merge(Caller caller, Vault from, Vault into) throws IOException {
        int files = from.manifestStamps().size();
        return VaultMerge.of(
                from,
                into,
                stores.register().read(),
                done -> caller.progress().report("Copying originals", done, files));
    }

    private Vault open(Caller caller, Path folder) throws IOException {
        var theirs = new Vault(new Home(folder), stores.publisher());
        if (!Files.exists(theirs.root().resolve("format.json"))) {
            throw LociException.usage(folder + " is neither a backup nor a Loci home: it has no vault/format.json.");
        }
        requireApart(folder, memories.store(caller));
        theirs.requireKnownFormat();
        return theirs;
    }

    private void requireApart(Path folder, MemoryStore store) throws IOException {
        for (Path own : List.of(stores.home().root(), store.root())) {
            if (real(folder).startsWith(real(own))) {
                throw LociException.usage("%s lies in %s. A backup needs a folder outside it.".formatted(folder, own));
            }
        }
    }

    /** The path with the links resolved in as much of it as exists. */
    private static Path real(Path path) throws IOException {
        Path parent = path.getParent();
        return Files.exists(path)
                ? path.toRealPath()
                : parent == null ? path : real(parent).resolve(path.getFileName());
    }

    /** The backup's memories are replaced by ours, which must not cost it any that only it has. */
    private static void requireOurHistory(Path folder, MemoryStore store) throws IOException {
        try (GitRepository theirs = GitRepository.openIfPresent(folder.resolve(MEMORIES), store.environment())
                        .orElse(null);
                GitRepository ours = GitRepository.openIfPresent(store.root(), store.environment())
                        .orElse(null)) {
            String head = theirs == null ? "" : theirs.head();
            if (!head.isEmpty()
                    && (ours == null
                            || !(HistoryRewrite.replaced(ours, head)
                                    || ours.log(ours.head(), "").stream()
                                            .anyMatch(commit -> commit.id().equals(head))))) {
                throw LociException.usage(
                        "%s holds a history of memories that this home lacks, so nothing was written. Back up to a new folder; `loci backup restore` merges that one into this home."
                                .formatted(folder));
            }
        }
    }
}
