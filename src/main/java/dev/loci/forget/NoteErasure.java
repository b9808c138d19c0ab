package dev.loci.forget;

import dev.loci.blackboard.Blackboard;
import dev.loci.home.HomeFile;
import dev.loci.memory.store.MemoryStore;
import dev.loci.project.Wing;
import dev.loci.vault.Tombstone;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes the blackboards agree with the tombstones. Notes that were posted after a tombstone stay. */
final class NoteErasure {
    private NoteErasure() {}

    static void run(MemoryStore store, Vault vault, Tombstones tombstones) throws IOException {
        var bin = new Bin(vault.path(HomeFile.BINNED_NOTES), store.publisher());
        Map<String, Tombstone> boards = tombstones.holding(Tombstone.Kind.BLACKBOARD).stream()
                .collect(Collectors.toMap(Tombstone::id, board -> board));
        for (Tombstone board : boards.values()) {
            new Blackboard(store, List.of(Wing.parse(board.id()))).clear(board.time(), (path, content) -> {
                if (board.state() == Tombstone.State.BINNED) {
                    bin.add(board.id(), path, content);
                }
            });
        }
        bin.overwrite(tombstones.eraser(), (path, _) -> path);
        for (var file : bin.files().entrySet()) {
            Bin.Binned binned = file.getValue().orElse(null);
            Tombstone board = binned == null ? null : boards.get(binned.id());
            if (binned != null && board == null) {
                new Blackboard(store, List.of(Wing.parse(binned.id()))).putBack(binned.path(), binned.original());
            }
            if (board == null || board.state() != Tombstone.State.BINNED) {
                store.publisher().delete(file.getKey());
            }
        }
    }
}
