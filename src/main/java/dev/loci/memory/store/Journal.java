package dev.loci.memory.store;

import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UTFDataFormatException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Makes a change of several files all or nothing. The whole change is noted before its first file is touched, so whoever
 * finds the note can carry out the rest. It is kept outside the store, because it may hold personal memories.
 */
final class Journal {
    private static final int REMOVAL = -1;

    private final MemoryStore store;
    private final Path file;

    Journal(MemoryStore store) {
        this.store = store;
        this.file = fileIn(store.home());
    }

    static Path fileIn(Home home) {
        return home.path(HomeFile.MEMORY_JOURNAL);
    }

    /** Carries out the change. The note stays until {@link #drop}. */
    void apply(Map<String, byte[]> writes, Collection<String> removals) throws IOException {
        if (writes.size() + removals.size() > 1) {
            store.publisher().publish(file, bytes -> {
                var out = new DataOutputStream(bytes);
                out.writeUTF(store.root().toString());
                out.writeInt(writes.size() + removals.size());
                for (var write : writes.entrySet()) {
                    writeHeading(out, write.getKey(), write.getValue().length);
                    out.write(write.getValue());
                }
                for (String path : removals) {
                    writeHeading(out, path, REMOVAL);
                }
            });
        }
        publish(writes, removals);
    }

    /** Carries out the rest of an interrupted change. A file that someone has changed since is left as it is. */
    void replay() throws IOException {
        if (!Files.exists(file)) {
            return;
        }
        Map<String, byte[]> writes = new LinkedHashMap<>();
        Set<String> removals = new LinkedHashSet<>();
        try (var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (int left = in.readUTF().equals(store.root().toString()) ? in.readInt() : 0; left > 0; left--) {
                String path = in.readUTF();
                boolean untouched = in.readUTF().equals(stateOf(path));
                int length = in.readInt();
                byte[] content = in.readNBytes(Math.max(0, length));
                if (untouched && length == REMOVAL) {
                    removals.add(path);
                } else if (untouched && content.length == length) {
                    writes.put(path, content);
                }
            }
        } catch (EOFException | UTFDataFormatException damaged) {
            // Without its removals the change leaves two copies at worst.
            removals.clear();
        }
        publish(writes, removals);
    }

    void drop() throws IOException {
        store.publisher().delete(file);
    }

    private void writeHeading(DataOutputStream out, String path, int length) throws IOException {
        out.writeUTF(path);
        out.writeUTF(stateOf(path));
        out.writeInt(length);
    }

    private String stateOf(String path) throws IOException {
        Path memory = store.writable(path);
        return Files.isRegularFile(memory) ? Hashes.sha256(Files.readAllBytes(memory)) : "";
    }

    /** New files come before removals, so that a reader in the middle of a move sees two copies and never none. */
    private void publish(Map<String, byte[]> writes, Collection<String> removals) throws IOException {
        try (Publisher.Batch batch = store.publisher().batch()) {
            for (var write : writes.entrySet()) {
                batch.add(store.root().resolve(write.getKey()), out -> out.write(write.getValue()));
            }
            batch.commit();
        }
        for (String path : removals) {
            store.publisher().delete(store.root().resolve(path));
        }
    }
}
