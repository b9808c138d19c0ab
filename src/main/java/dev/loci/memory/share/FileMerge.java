package dev.loci.memory.share;

import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.MemoryReader;
import dev.loci.memory.edit.FileEditor;
import dev.loci.memory.git.FileChange;
import dev.loci.memory.git.GitRepository;
import dev.loci.memory.mif.Dialects;
import dev.loci.memory.mif.MifFile;
import dev.loci.memory.store.Forgotten;
import dev.loci.memory.text.Malformed;
import dev.loci.memory.text.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Merges two lines of history file by file, so that there are never conflict markers.
 *
 * <p>Where both changed a file, the remote's version keeps the name, since others have it already, and ours is put
 * beside it. An edit wins over a deletion.
 */
final class FileMerge {
    private final GitRepository git;
    private final List<String> keptBoth = new ArrayList<>();

    FileMerge(GitRepository git) {
        this.git = git;
    }

    /** The paths of the copies that the merge made. */
    List<String> keptBoth() {
        return keptBoth;
    }

    String merge(String base, String ours, String theirs) throws IOException {
        var theirVersions = new HashMap<String, String>();
        git.changes(base, theirs).forEach(change -> theirVersions.put(change.path(), change.after()));
        var result = new HashMap<String, String>();
        for (FileChange change : git.changes(base, ours)) {
            String their = theirVersions.get(change.path());
            if (their == null || their.isEmpty()) {
                result.put(change.path(), change.after());
            } else if (!change.isDeleted() && !their.equals(change.after())) {
                keepBeside(change, their, result);
            }
        }
        return git.compose(theirs, result, List.of(ours, theirs), "Merge shared memories");
    }

    /** Puts a commit on top of a merge if that brings anything that was forgotten, so that it never reaches a file. */
    String withoutForgotten(String ours, String merged, Forgotten forgotten, MemoryReader reader) throws IOException {
        Map<String, String> present = git.files(merged);
        var result = new HashMap<String, String>();
        for (FileChange change : git.changes(ours, merged)) {
            byte[] content = git.content(change.after()).orElse(new byte[0]);
            Optional<Memory> memory = read(reader, change.path(), content);
            if (memory.map(Memory::id).filter(forgotten.memories()).isPresent()) {
                result.put(change.path(), "");
            } else if (forgotten.texts().occursIn(content)) {
                String path = memory.map(forgotten::pathOf).orElse(change.path());
                String blob = git.store(forgotten.texts().erase(content));
                String taken = path.equals(change.path()) ? null : present.get(path);
                result.put(change.path(), "");
                result.put(path, blob);
                if (taken != null && !taken.equals(blob)) {
                    keepBeside(new FileChange(path, "", taken), blob, result);
                }
            }
        }
        keptBoth.removeIf(path -> "".equals(result.get(path)));
        String cleaned = git.compose(merged, result, List.of(merged), "Apply what was forgotten");
        return cleaned.isEmpty() ? merged : cleaned;
    }

    private static Optional<Memory> read(MemoryReader reader, String path, byte[] content) {
        try {
            return content.length == 0 ? Optional.empty() : Optional.of(reader.read(path, content));
        } catch (Malformed noMemory) {
            return Optional.empty();
        }
    }

    private void keepBeside(FileChange ours, String theirs, Map<String, String> result) throws IOException {
        String suffix = "-" + ours.after().substring(0, 8);
        String path = ours.path() + ".conflict" + suffix;
        String blob = ours.after();
        Optional<MifFile> mine = memory(ours.after());
        if (mine.isPresent()) {
            Optional<MifFile> other = memory(theirs);
            if (other.filter(file -> sayTheSame(file, mine.get())).isPresent()) {
                return;
            }
            path = ours.path().replaceFirst("(\\.memory)?\\.md$|$", suffix + Layout.SUFFIX);
            if (other.filter(file -> idOf(file).equals(idOf(mine.get()))).isPresent()) {
                blob = git.store(FileEditor.rivalOf(mine.get(), idOf(mine.get()), ours.after())
                        .bytes());
            }
        }
        result.put(path, blob);
        keptBoth.add(path);
    }

    private Optional<MifFile> memory(String blob) throws IOException {
        try {
            Optional<byte[]> content = git.content(blob);
            return content.isPresent() ? Optional.of(Dialects.current(MifFile.parse(content.get()))) : Optional.empty();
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
