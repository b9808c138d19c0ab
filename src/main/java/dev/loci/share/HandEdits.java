package dev.loci.share;

import dev.loci.git.Committer;
import dev.loci.git.GitRepository;
import dev.loci.memory.Layout;
import dev.loci.memory.Memory;
import dev.loci.memory.Snapshot;
import dev.loci.memory.store.MemoryStore;
import dev.loci.memory.store.Transaction;
import dev.loci.text.FileProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Commits what was changed in the store by hand. Broken files are left out, so that they do not spread. */
final class HandEdits {
    private HandEdits() {}

    static void commit(MemoryStore store, GitRepository git, Transaction transaction) throws IOException {
        Snapshot snapshot = transaction.snapshot();
        Map<String, String> tracked = git.files(git.head());
        Predicate<String> ignored = git.ignored();
        var changed = new ArrayList<String>();
        var withheld = new ArrayList<String>();
        var others = new HashSet<>(tracked.keySet());
        for (Memory memory : snapshot.memories()) {
            boolean isTracked = others.remove(memory.path());
            if (memory.is(Memory.Mark.LOCAL)) {
                withheld.add(memory.path());
            } else if (!memory.version().equals(tracked.get(memory.path()))
                    && (isTracked || !ignored.test(memory.path()))) {
                changed.add(memory.path());
            }
        }
        new GitProgram(store.environment(), store.root(), git.folder().resolve("config"))
                .run("list new files", "ls-files", "-z", "--others", "--exclude-standard", "--", "*.yaml", "*.yml")
                .transform(names -> Arrays.stream(names.split("\0", -1)))
                .filter(SharedFiles::isSettings)
                .forEach(others::add);
        Set<String> broken = snapshot.problems().stream().map(FileProblem::path).collect(Collectors.toSet());
        for (String path : others) {
            Path file = store.root().resolve(path);
            if (!broken.contains(file.toString()) && !Files.isSymbolicLink(file) && !Files.isDirectory(file)) {
                (Layout.isLocal(path) ? withheld : changed).add(path);
            }
        }
        List<String> clean = transaction.withoutForgotten(changed);
        try (var committer = new Committer(git, store.publisher())) {
            committer.begin(clean);
            committer.commit("Record edits made by hand", clean, withheld);
            committer.finish();
        }
    }
}
