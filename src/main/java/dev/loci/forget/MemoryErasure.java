package dev.loci.forget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.memory.Memory;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.memory.text.Malformed;
import dev.loci.redact.Eraser;
import dev.loci.vault.Tombstone;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Makes the memories agree with the tombstones. */
public final class MemoryErasure {
    /** A memory in the bin. */
    record Binned(String id, String path, String content) {
        Binned {
            requireNonNull(id, "the id is missing");
            requireNonNull(path, "the path is missing");
            requireNonNull(content, "the content is missing");
        }
    }

    private final MemoryStore store;
    private final Path bin;
    private final Tombstones tombstones;

    public MemoryErasure(MemoryStore store, Vault vault, Tombstones tombstones) {
        this.store = store;
        this.bin = vault.binFolder().resolve("memories");
        this.tombstones = tombstones;
    }

    public void run() throws IOException {
        if (Files.isDirectory(store.root()) || Files.isDirectory(bin)) {
            // A copy leaves the bin only once the memory is back in its place.
            store.publisher().deleteAll(store.change(this::settle));
        }
    }

    private List<Path> settle(Transaction transaction) throws IOException {
        for (Memory memory : transaction.snapshot().memories()) {
            Optional<Tombstone> tombstone = tombstones.overMemory(memory.id());
            if (tombstone.isPresent()) {
                if (tombstone.get().state() == Tombstone.State.BINNED) {
                    Json.write(
                            store.publisher(),
                            bin.resolve(Hashes.sha256(memory.id() + memory.path()) + ".json"),
                            new Binned(memory.id(), memory.path(), new String(bytes(memory), UTF_8)));
                }
                transaction.delete(memory);
            } else if (!tombstones.eraser().isEmpty()) {
                eraseTexts(transaction, memory);
            }
        }
        List<Path> leaving = new ArrayList<>();
        for (Path file : Folders.list(bin)) {
            Binned binned = Json.read(file, Binned.class).orElse(null);
            Tombstone.State state = binned == null
                    ? Tombstone.State.ERASED
                    : tombstones.overMemory(binned.id()).map(Tombstone::state).orElse(Tombstone.State.LIFTED);
            if (state != Tombstone.State.BINNED) {
                leaving.add(file);
            }
            if (binned != null
                    && state == Tombstone.State.LIFTED
                    && transaction.snapshot().withId(binned.id()).isEmpty()) {
                transaction.putBack(binned.path(), binned.content().getBytes(UTF_8));
            }
        }
        transaction.commit("Apply what was forgotten");
        return leaving;
    }

    private void eraseTexts(Transaction transaction, Memory memory) throws IOException {
        Eraser texts = tombstones.eraser();
        byte[] before = bytes(memory);
        byte[] after = texts.erase(before);
        if (Arrays.equals(before, after)) {
            return;
        }
        String path = transaction.forgotten().pathOf(memory);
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
