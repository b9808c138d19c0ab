package dev.loci.forget;

import static java.util.Objects.requireNonNull;

import dev.loci.git.Commit;
import dev.loci.git.FileChange;
import dev.loci.git.GitRepository;
import dev.loci.git.HistoryRewrite;
import dev.loci.git.Repositories;
import dev.loci.home.HomeFile;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.Forgotten;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.redact.Eraser;
import dev.loci.share.Remotes;
import dev.loci.text.Malformed;
import dev.loci.vault.Tombstone;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes the memories agree with the tombstones. */
final class MemoryErasure {
    private final MemoryStore store;
    private final Bin bin;
    private final Tombstones tombstones;

    private final Set<String> tellingNames = new HashSet<>();

    MemoryErasure(MemoryStore store, Vault vault, Tombstones tombstones) {
        this.store = store;
        this.bin = new Bin(vault.path(HomeFile.BINNED_MEMORIES), store.publisher());
        this.tombstones = tombstones;
    }

    void run() throws IOException {
        if (Files.isDirectory(store.root()) || Files.isDirectory(bin.folder())) {
            // A copy leaves the bin only once the memory is back in its place.
            store.publisher().deleteAll(store.change(this::settle));
        }
    }

    /** Takes the texts, and the memories that are erased, out of git's history. It comes after all changes to the files. */
    void rewriteHistory() throws IOException {
        Set<String> erased = tombstones.holding(Tombstone.Kind.MEMORY).stream()
                .filter(item -> item.state() == Tombstone.State.ERASED)
                .map(Tombstone::id)
                .collect(Collectors.toSet());
        if (Repositories.exists(store.root())
                && !Repositories.usesSha256(store.root())
                && !(erased.isEmpty() && tombstones.eraser().isEmpty())) {
            var forgotten = new Forgotten(tombstones.eraser(), erased::contains, tellingNames);
            store.change(transaction -> {
                try (var git = GitRepository.openOrCreate(store.root(), store.environment(), store.publisher())) {
                    // Where an earlier version shared this very history, the point of agreement is about to get another
                    // id.
                    new Remotes(git, store.publisher()).settle();
                    new HistoryRewrite(
                                    git,
                                    store.publisher(),
                                    tombstones.eraser(),
                                    (path, content) -> forgotten.placeFor(path, content, transaction.reader()))
                            .run();
                }
                return store;
            });
        }
    }

    /** A file keeps the name of its first title, in a spelling that no search for the text finds. */
    private void findTellingNames(MemoryReader reader) throws IOException {
        var texts = new Forgotten(tombstones.eraser(), _ -> false);
        try (GitRepository git = tombstones.eraser().isEmpty() || Repositories.usesSha256(store.root())
                ? null
                : GitRepository.openIfPresent(store.root(), store.environment()).orElse(null)) {
            for (Commit commit : git == null ? List.<Commit>of() : git.log(git.head(), "")) {
                for (FileChange change : requireNonNull(git).changesOf(commit.id())) {
                    git.content(change.after())
                            .filter(content -> tombstones.eraser().occursIn(content))
                            .filter(content -> !texts.placeFor(change.path(), content, reader)
                                    .equals(Optional.of(change.path())))
                            .ifPresent(_ -> tellingNames.add(Layout.fileNameOf(change.path())));
                }
            }
        }
    }

    private List<Path> settle(Transaction transaction) throws IOException {
        findTellingNames(transaction.reader());
        for (Memory memory : transaction.snapshot().memories()) {
            Optional<Tombstone> tombstone = tombstones.overMemory(memory.id());
            if (tombstone.isPresent()) {
                if (tombstone.get().state() == Tombstone.State.BINNED) {
                    bin.add(memory.id(), memory.path(), bytes(memory));
                }
                transaction.delete(memory);
            } else if (!tombstones.eraser().isEmpty()) {
                eraseTexts(transaction, memory);
            }
        }
        List<Path> leaving = new ArrayList<>();
        var texts = new Forgotten(tombstones.eraser(), _ -> false, tellingNames);
        bin.overwrite(
                tombstones.eraser(),
                (path, content) ->
                        texts.placeFor(path, content, transaction.reader()).orElse(path));
        for (var file : bin.files().entrySet()) {
            Bin.Binned binned = file.getValue().orElse(null);
            Tombstone.State state = binned == null
                    ? Tombstone.State.ERASED
                    : tombstones.overMemory(binned.id()).map(Tombstone::state).orElse(Tombstone.State.LIFTED);
            if (state != Tombstone.State.BINNED) {
                leaving.add(file.getKey());
            }
            if (binned != null
                    && state == Tombstone.State.LIFTED
                    && transaction.snapshot().withId(binned.id()).isEmpty()) {
                transaction.putBack(binned.path(), binned.original());
            }
        }
        transaction.commit("Apply what was forgotten");
        return leaving;
    }

    private void eraseTexts(Transaction transaction, Memory memory) throws IOException {
        Eraser texts = tombstones.eraser();
        byte[] before = bytes(memory);
        byte[] after = texts.erase(before);
        String path = new Forgotten(texts, _ -> false, tellingNames).pathOf(memory);
        if (Arrays.equals(before, after) && path.equals(memory.path())) {
            return;
        }
        Path target = store.root().resolve(path);
        try {
            transaction.reader().read(path, after);
            if (!path.equals(memory.path()) && Files.exists(target)) {
                // An interrupted run had written the new file already. Naming it again gets it committed.
                transaction.delete(memory);
                transaction.write(path, Optional.of(Files.readAllBytes(target)));
            } else {
                transaction.move(memory, MifFile.parse(after), path);
            }
        } catch (Malformed e) {
            // The text was part of its front matter. It is overwritten with the loose files, and `curate` names the
            // file.
        }
    }

    private byte[] bytes(Memory memory) throws IOException {
        return Files.readAllBytes(store.root().resolve(memory.path()));
    }
}
