package dev.loci.check;

import dev.loci.capture.Capture;
import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.disk.Leftovers;
import dev.loci.disk.Publisher;
import dev.loci.git.GitCheck;
import dev.loci.home.Caller;
import dev.loci.home.HomeFile;
import dev.loci.index.Index;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.model.LociException;
import dev.loci.stores.Stores;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultCheck;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds damage in the vault, the index and the memories' history, and repairs it on request. */
public final class Checking {
    private static final String MEND = "Run `loci check --repair`, which takes it from the client's file.";
    private static final String RESTORE = "Run `loci import` on a copy of the transcript, or `loci backup restore`.";
    private static final String REBUILD = "Run `loci check --repair`, which builds it anew. Nothing is lost.";
    private static final String MEND_HISTORY = "The memories' files are intact. `loci check --repair` mends git from"
            + " them, or else sets the old history aside and begins a new one.";

    /**
     * The outcome of verifying everything. Its JSON is a promise to scripts.
     *
     * @param bytes of originals that were verified
     * @param damage what is damaged now
     * @param repaired what was damaged, with what was done as its remedy
     */
    public record Verified(
            boolean ok,
            int files,
            int segments,
            long bytes,
            int spareSegments,
            List<Damage> damage,
            List<Damage> repaired) {}

    /** One fault, and what to do about it. */
    public record Damage(
            String problem,
            @Nullable String sessionId,
            @Nullable String path,
            String remedy) {
        private Damage with(String otherRemedy) {
            return new Damage(problem, sessionId, path, otherRemedy);
        }
    }

    private record Findings(
            VaultCheck vault,
            List<VaultCheck.Damage> originals,
            Optional<Damage> index,
            Optional<Damage> history,
            List<Damage> smallFiles) {
        Verified result(boolean repairWasTried, List<Damage> repaired) {
            List<Damage> damage = new ArrayList<>();
            originals.forEach(
                    fault -> damage.add(describe(fault, !repairWasTried && clientHas(fault) ? MEND : RESTORE)));
            index.ifPresent(damage::add);
            history.ifPresent(damage::add);
            damage.addAll(smallFiles);
            return new Verified(
                    damage.isEmpty(),
                    vault.files(),
                    vault.segments(),
                    vault.bytes(),
                    vault.spareSegments(),
                    damage,
                    repaired);
        }
    }

    private final Stores stores;
    private final Vault vault;
    private final Index index;
    private final MemoryAccess memories;
    private final Capture capture;

    public Checking(Stores stores, Capture capture) {
        this.stores = stores;
        this.vault = stores.vault();
        this.index = stores.index();
        this.memories = stores.memories();
        this.capture = capture;
    }

    public StoreSummary summary() {
        return new StoreSummary(stores.views());
    }

    /** Reads every stored byte. It changes nothing. */
    public Verified verify(Caller caller) throws IOException {
        return find(caller).result(false, List.of());
    }

    /** Repairs what the clients' files, the vault and the memories' files can supply, and then verifies again. */
    public Verified repair(Caller caller) throws IOException {
        Findings before = find(caller);
        Leftovers.sweepAbandoned(stores.home().root());
        List<VaultCheck.Damage> mendable =
                before.originals().stream().filter(Checking::clientHas).toList();
        if (!mendable.isEmpty()) {
            capture.mend(
                    mendable.stream()
                            .map(fault -> Path.of(Objects.requireNonNull(fault.original())))
                            .distinct()
                            .toList(),
                    mendable.stream().map(VaultCheck.Damage::key).collect(Collectors.toSet()),
                    caller.progress());
        }
        if (before.index().isPresent()) {
            capture.rebuild(caller.progress());
        }
        Optional<Path> oldHistory =
                before.history().isPresent() ? memories.store(caller).repairHistory() : Optional.empty();
        if (mendable.isEmpty() && before.index().isEmpty() && before.history().isEmpty()) {
            return before.result(true, List.of());
        }

        Findings after = find(caller);
        List<Damage> repaired = new ArrayList<>();
        mendable.stream()
                .filter(fault -> !after.originals().contains(fault))
                .forEach(fault -> repaired.add(describe(fault, "It was taken from the client's file.")));
        before.index()
                .filter(_ -> after.index().isEmpty())
                .ifPresent(was -> repaired.add(was.with("It was built anew.")));
        before.history()
                .filter(_ -> after.history().isEmpty())
                .ifPresent(was -> repaired.add(was.with(oldHistory
                        .map(old -> "A new history was begun from the memories' files. The old one is in " + old + ".")
                        .orElse("It was mended, and the history is whole."))));
        return after.result(true, repaired);
    }

    private Findings find(Caller caller) throws IOException {
        VaultCheck check = VaultCheck.of(vault);
        Optional<Damage> brokenIndex = index.verify().map(problem -> new Damage(problem, null, null, REBUILD));
        List<Damage> smallFiles = smallFiles();
        Map<String, Source> indexed = brokenIndex.isEmpty() && smallFiles.isEmpty() ? indexed() : Map.of();
        List<VaultCheck.Damage> originals = new ArrayList<>();
        // Only the index remembers whose a manifest was that is now garbled or gone.
        for (VaultCheck.Damage fault : check.damage()) {
            Source source = indexed.get(fault.key());
            originals.add(fault.original() == null && source != null ? damageOf(source, fault.problem()) : fault);
        }
        if (Files.notExists(vault.path(HomeFile.FORGETTING_MARKER))) {
            indexed.values().stream()
                    .filter(source -> !Files.exists(vault.manifestFile(source.key())))
                    .forEach(source ->
                            originals.add(damageOf(source, vault.manifestFile(source.key()) + " is missing")));
        }
        List<GitCheck.Fault> faults = GitCheck.faults(memories.store(caller).root());
        String more = faults.size() > 1 ? " (and " + (faults.size() - 1) + " more)" : "";
        return new Findings(
                check,
                originals,
                brokenIndex,
                faults.stream().findFirst().map(fault -> new Damage(fault.problem() + more, null, null, MEND_HISTORY)),
                smallFiles);
    }

    private List<Damage> smallFiles() throws IOException {
        List<Damage> damage = new ArrayList<>();
        for (HomeFile declared : HomeFile.values()) {
            for (Path file : declared.check() == HomeFile.Check.JSON
                    ? Folders.files(stores.home().path(declared))
                    : List.<Path>of()) {
                try {
                    Optional<JsonNode> _ =
                            Publisher.isTemporary(file) ? Optional.empty() : Json.read(file, JsonNode.class);
                } catch (LociException e) {
                    damage.add(new Damage(
                            LociException.describe(e), null, file.toString(), "Correct it, or take it from a backup."));
                }
            }
        }
        return damage;
    }

    private Map<String, Source> indexed() throws IOException {
        Map<String, Source> sources = new TreeMap<>();
        try (View view = index.view()) {
            view.catalog().sources().stream()
                    .filter(Source::current)
                    .forEach(source -> sources.put(source.key(), source));
        }
        return sources;
    }

    private static VaultCheck.Damage damageOf(Source source, String problem) {
        return new VaultCheck.Damage(
                source.key(), problem, source.file().session().id(), source.path());
    }

    private static Damage describe(VaultCheck.Damage fault, String remedy) {
        return new Damage(fault.problem(), fault.session(), fault.original(), remedy);
    }

    /** The path may be another platform's, which {@link Path} would refuse. */
    private static boolean clientHas(VaultCheck.Damage fault) {
        return fault.original() != null && new File(fault.original()).exists();
    }
}
