package dev.loci.forget;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.forget.MemoryErasure.Binned;
import dev.loci.memory.Wing;
import dev.loci.memory.blackboard.Blackboard;
import dev.loci.memory.store.MemoryStore;
import dev.loci.vault.Tombstone;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes the blackboards agree with the tombstones. Notes that were posted after a tombstone stay. */
public final class NoteErasure {
    private NoteErasure() {}

    public static void run(MemoryStore store, Vault vault, Tombstones tombstones) throws IOException {
        Path bin = vault.binFolder().resolve("notes");
        Map<String, Tombstone> boards = tombstones.holding(Tombstone.Kind.BLACKBOARD).stream()
                .collect(Collectors.toMap(Tombstone::id, board -> board));
        for (Tombstone board : boards.values()) {
            new Blackboard(store, Wing.parse(board.id())).clear(board.time(), (path, content) -> {
                if (board.state() == Tombstone.State.BINNED) {
                    Json.write(
                            store.publisher(),
                            bin.resolve(Hashes.sha256((path + content).getBytes(UTF_8)) + ".json"),
                            new Binned(board.id(), path, content));
                }
            });
        }
        for (Path file : Folders.list(bin)) {
            Binned binned = Json.read(file, Binned.class).orElse(null);
            Tombstone board = binned == null ? null : boards.get(binned.id());
            if (binned != null && board == null) {
                new Blackboard(store, Wing.parse(binned.id())).putBack(binned.path(), binned.content());
            }
            if (board == null || board.state() != Tombstone.State.BINNED) {
                store.publisher().delete(file);
            }
        }
    }
}
