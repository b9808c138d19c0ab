package dev.loci.share;

import dev.loci.git.Commit;
import dev.loci.git.FileChange;
import dev.loci.git.GitRepository;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.edit.Rivals;
import dev.loci.memory.store.Forgotten;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Takes a remote's changes into the store file by file, so that there are never conflict markers.
 *
 * <p>Where both changed a file, the remote's version keeps the name, since others have it already, and ours is put beside it. An
 * edit wins over a deletion. Nothing that was forgotten reaches a file.
 */
final class FileMerge {
    private final MemoryStore store;
    private final Transaction transaction;
    private final GitRepository theirs;
    private final List<FileChange> taken = new ArrayList<>();
    private final List<String> keptBoth = new ArrayList<>();

    FileMerge(MemoryStore store, Transaction transaction, GitRepository theirs) {
        this.store = store;
        this.transaction = transaction;
        this.theirs = theirs;
    }

    Sharing.Incoming merge(String base, String tip) throws IOException {
        List<FileChange> changes = theirs.changes(base, tip).stream()
                .filter(change -> SharedFiles.canBeShared(change.path()))
                .sorted(Comparator.comparing(change -> !change.isDeleted()))
                .toList();
        for (FileChange change : changes) {
            take(change);
        }
        String authors =
                theirs.log(tip, base).stream().map(Commit::author).distinct().collect(Collectors.joining(", "));
        transaction.commit("Take in shared memories from " + authors);
        return new Sharing.Incoming(taken, keptBoth);
    }

    private void take(FileChange change) throws IOException {
        Forgotten forgotten = transaction.forgotten();
        Optional<byte[]> sent = theirs.content(change.after());
        Optional<byte[]> before = theirs.content(change.before());
        Optional<byte[]> shown = sent.isPresent() || !change.isDeleted() ? sent : before;
        String path = shown.flatMap(content -> forgotten.placeFor(change.path(), content, transaction.reader()))
                .orElse(null);
        if (path == null) {
            return;
        }
        Optional<byte[]> wanted = sent.map(forgotten.texts()::erase);
        Path file = store.writable(path);
        Optional<byte[]> ours = Files.isRegularFile(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
        boolean untouched = ours.isEmpty() || version(ours).equals(version(before.map(forgotten.texts()::erase)));
        if (version(ours).equals(version(wanted)) || (change.isDeleted() && !untouched)) {
            return;
        }
        if (!untouched) {
            Rivals.keepBeside(transaction, path, ours.orElseThrow(), wanted.orElseThrow())
                    .ifPresent(keptBoth::add);
        }
        transaction.write(path, wanted);
        taken.add(new FileChange(path, version(ours), version(wanted)));
    }

    private static String version(Optional<byte[]> content) {
        return content.map(MemoryReader::versionOf).orElse("");
    }
}
