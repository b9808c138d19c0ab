package dev.loci.share;

import dev.loci.git.Commit;
import dev.loci.git.FileChange;
import dev.loci.git.GitRepository;
import dev.loci.memory.Layout;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.edit.FileEditor;
import dev.loci.memory.mif.Dialects;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.Forgotten;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.text.Malformed;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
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
            keepBeside(path, ours.orElseThrow(), wanted.orElseThrow());
        }
        transaction.write(path, wanted);
        taken.add(new FileChange(path, version(ours), version(wanted)));
    }

    private void keepBeside(String path, byte[] ours, byte[] sent) {
        String version = MemoryReader.versionOf(ours);
        String suffix = "-" + version.substring(0, 8);
        String beside = path + ".conflict" + suffix;
        byte[] content = ours;
        Optional<MifFile> mine = memory(ours);
        if (mine.isPresent()) {
            Optional<MifFile> other = memory(sent);
            if (other.filter(file -> sayTheSame(file, mine.get())).isPresent()) {
                return;
            }
            beside = path.replaceFirst("(\\.memory)?\\.md$|$", suffix + Layout.SUFFIX);
            if (other.filter(file -> idOf(file).equals(idOf(mine.get()))).isPresent()) {
                content = FileEditor.rivalOf(mine.get(), idOf(mine.get()), version)
                        .bytes();
            }
        }
        transaction.write(beside, Optional.of(content));
        keptBoth.add(beside);
    }

    private static String version(Optional<byte[]> content) {
        return content.map(MemoryReader::versionOf).orElse("");
    }

    private static Optional<MifFile> memory(byte[] content) {
        try {
            return Optional.of(Dialects.current(MifFile.parse(content)));
        } catch (Malformed e) {
            return Optional.empty();
        }
    }

    private static boolean sayTheSame(MifFile one, MifFile other) {
        return Arrays.equals(
                one.editFront(front -> front.remove("modified")).bytes(),
                other.editFront(front -> front.remove("modified")).bytes());
    }

    private static String idOf(MifFile file) {
        return Trees.text(file.front().path("id"));
    }
}
