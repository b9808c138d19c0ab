package dev.loci.memory.store;

import dev.loci.git.Committer;
import dev.loci.git.GitRepository;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.Snapshot;
import dev.loci.memory.mif.MifFile;
import dev.loci.model.LociException;
import dev.loci.project.Wing;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import dev.loci.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes gathered under the store's lock. Nothing is written before {@link #commit}, and every file is read back
 * first, so Loci never stores what it could not read.
 */
public final class Transaction {
    private final MemoryStore store;
    private final Forgotten forgotten;
    private final Map<String, byte[]> writes = new LinkedHashMap<>();
    private final Set<String> removals = new LinkedHashSet<>();
    private final Set<String> local = new HashSet<>();
    private final Map<String, Memory> replaced = new LinkedHashMap<>();
    private final Map<String, Memory> staged = new HashMap<>();
    private @Nullable Snapshot snapshot;
    private @Nullable MemoryReader reader;

    Transaction(MemoryStore store, Forgotten forgotten) {
        this.store = store;
        this.forgotten = forgotten;
    }

    public Forgotten forgotten() {
        return forgotten;
    }

    public boolean isForgotten(String id) {
        return forgotten.memories().test(id);
    }

    /** The store as it was before the changes that are not yet committed. */
    public Snapshot snapshot() throws IOException {
        if (snapshot == null) {
            snapshot = store.snapshot();
        }
        return snapshot;
    }

    public MemoryReader reader() {
        if (reader == null) {
            reader = store.reader();
        }
        return reader;
    }

    public Instant now() {
        return store.now();
    }

    /** The memory with the changes made to it here. */
    public Memory latest(Memory memory) {
        return staged.getOrDefault(memory.path(), memory);
    }

    public MifFile open(Memory memory) throws IOException {
        byte[] content = writes.get(latest(memory).path());
        try {
            return content == null ? store.open(memory) : MifFile.parse(content);
        } catch (Malformed e) {
            throw refusal(e);
        }
    }

    /** Adds a file where its wing and namespace place it. */
    public Memory add(Wing wing, MifFile file) {
        Memory facts = describe("new", file);
        String name = Layout.fileName(forgotten.texts().erase(facts.title()), facts.id());
        return put(freePath(placeOf(facts, wing, name)), file.bytes());
    }

    /** Adds a file where it once was. */
    public Memory putBack(String path, byte[] content) {
        return put(freePath(path), content);
    }

    /** Rewrites a file. It stays where it is, unless its wing, namespace or privacy changed. */
    public Memory replace(Memory memory, MifFile file, Wing wing) {
        Memory before = latest(memory);
        Memory after = describe(before.path().replace(Layout.LOCAL + "/", ""), file);
        boolean stays = wing.equals(before.wing())
                && after.namespace().equals(before.namespace())
                && after.is(Memory.Mark.LOCAL) == before.is(Memory.Mark.LOCAL);
        String place = placeOf(after, wing, Layout.fileNameOf(before.path()));
        return move(
                memory, file, stays ? before.path() : before.is(Memory.Mark.ARCHIVED) ? Layout.archived(place) : place);
    }

    public Memory move(Memory memory, MifFile file, String path) {
        String from = latest(memory).path();
        delete(memory);
        Memory moved = put(path.equals(from) ? path : freePath(path), file.bytes());
        staged.put(memory.path(), moved);
        return moved;
    }

    public void delete(Memory memory) {
        String path = latest(memory).path();
        if (writes.remove(path) == null) {
            replaced.put(path, memory);
        }
        removals.add(path);
    }

    /** Writes any file of the store, such as an ontology, or removes it if there is no content. */
    public void write(String path, Optional<byte[]> content) {
        content.ifPresentOrElse(bytes -> writes.put(path, bytes), () -> removals.add(path));
    }

    /**
     * Writes the files and makes one commit of those that are not local. An edit made by hand to one of them gets a
     * commit of its own first, so that it is in the history and survives an undo.
     *
     * @return the commit, if there was anything to commit
     */
    public Optional<String> commit(String message) throws IOException {
        removals.removeAll(writes.keySet());
        List<String> touched =
                Stream.concat(writes.keySet().stream(), removals.stream()).toList();
        touched.forEach(store::writable);
        for (Memory memory : replaced.values()) {
            refuseIfChanged(memory);
        }
        if (touched.isEmpty()) {
            return Optional.empty();
        }
        try (var git = GitRepository.openOrCreate(store.root(), store.environment(), store.publisher());
                var committer = new Committer(git, store.publisher())) {
            Predicate<String> ignored = git.ignored();
            Map<Boolean, List<String>> byPrivacy = touched.stream()
                    .collect(Collectors.partitioningBy(path -> local.contains(path) || ignored.test(path)));
            List<String> shared = byPrivacy.getOrDefault(false, List.of());
            List<String> earlier = touched.stream()
                    .filter(path ->
                            !ignored.test(path) && Files.exists(store.root().resolve(path)))
                    .filter(path ->
                            Stream.ofNullable(replaced.get(path)).noneMatch(memory -> memory.is(Memory.Mark.LOCAL)))
                    .toList();
            committer.begin(
                    shared.stream().filter(path -> !Layout.isLocal(path)).toList());
            committer.commit("Record an edit made by hand", withoutForgotten(earlier), List.of());
            var journal = new Journal(store);
            journal.apply(writes, removals);
            Optional<String> commit = committer.commit(
                    Texts.oneLine(forgotten.texts().erase(message), 100),
                    shared,
                    byPrivacy.getOrDefault(true, List.of()));
            committer.finish();
            journal.drop();
            return commit;
        } finally {
            Stream.of(writes, replaced, staged).forEach(Map::clear);
            Stream.of(removals, local).forEach(Set::clear);
        }
    }

    /** Those of the files that hold nothing that was forgotten. */
    public List<String> withoutForgotten(List<String> paths) throws IOException {
        List<String> clean = new ArrayList<>();
        for (String path : paths) {
            Path file = store.root().resolve(path);
            if (!Files.isRegularFile(file) || !forgotten.isIn(path, Files.readAllBytes(file), reader())) {
                clean.add(path);
            }
        }
        return clean;
    }

    private Memory put(String path, byte[] given) {
        byte[] content = forgotten.texts().erase(given);
        if (content.length > SavedText.MAX_BYTES) {
            throw LociException.usage(
                    "A memory holds at most %d MiB. Nothing was stored.".formatted(SavedText.MAX_BYTES >> 20));
        }
        try {
            Memory memory = reader().read(path, content);
            writes.put(path, content);
            if (memory.is(Memory.Mark.LOCAL)) {
                local.add(path);
            }
            return memory;
        } catch (Malformed e) {
            throw refusal(e);
        }
    }

    /** What a file would be as a memory at that path. Nothing is staged. */
    public Memory describe(String path, MifFile file) {
        try {
            return reader().describe(path, file, "");
        } catch (Malformed e) {
            throw refusal(e);
        }
    }

    private static String placeOf(Memory memory, Wing wing, String fileName) {
        return Layout.path(wing, memory.type(), memory.namespace(), memory.is(Memory.Mark.LOCAL), fileName);
    }

    private String freePath(String wanted) {
        String path = wanted;
        for (int number = 2;
                writes.containsKey(path) || Files.exists(store.root().resolve(path), LinkOption.NOFOLLOW_LINKS);
                number++) {
            path = wanted.replaceFirst("(\\.memory)?\\.md$", "-" + number + "$0");
        }
        return path;
    }

    private void refuseIfChanged(Memory memory) throws IOException {
        Path file = store.root().resolve(memory.path());
        if (!Files.exists(file)
                || !MemoryReader.versionOf(Files.readAllBytes(file)).equals(memory.version())) {
            throw LociException.failure(
                    "%s was changed by someone else meanwhile, so nothing was written. Try again.".formatted(file));
        }
    }

    private static LociException refusal(Malformed cause) {
        return LociException.usage("Nothing was stored: " + cause.getMessage() + ".");
    }
}
