package dev.loci.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.text.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.revwalk.RevWalk;

/**
 * Mends the store's repository from the memories' files. What is damaged is moved to {@code .git/loci-damaged}, never deleted.
 * The caller holds the store's lock.
 */
public final class GitRepair {
    private final Path root;
    private final Path git;
    private final Path aside;
    private final Environment environment;
    private final Publisher publisher;

    public GitRepair(Path root, Environment environment, Publisher publisher) {
        this.root = root;
        this.git = root.resolve(".git");
        this.aside = setAside(root).resolve(Hashes.randomHex());
        this.environment = environment;
        this.publisher = publisher;
    }

    /** The folder of all that repairs have taken out of that store's repository. */
    static Path setAside(Path root) {
        return root.resolve(".git").resolve("loci-damaged");
    }

    /**
     * If the history cannot be made whole, a new one is begun.
     *
     * @param shared the paths that a new history starts with
     * @return where the old history is, if it had to go
     */
    public Optional<Path> run(Collection<String> shared) throws IOException {
        // A work tree's history belongs to a repository elsewhere.
        if (!Files.isDirectory(git)) {
            return Optional.empty();
        }
        List<GitCheck.Fault> faults = GitCheck.faults(root);
        for (GitCheck.Part part : GitCheck.Part.values()) {
            if (faults.stream().anyMatch(fault -> fault.part() == part)) {
                if (!mend(part, faults)) {
                    break;
                }
                faults = GitCheck.faults(root);
            }
        }
        if (faults.isEmpty()) {
            return Optional.empty();
        }
        startAnew(shared);
        return Optional.of(aside);
    }

    /** Whether it is worth going on. */
    private boolean mend(GitCheck.Part part, List<GitCheck.Fault> faults) throws IOException {
        switch (part) {
            case CONFIG -> {
                setAside("config");
                Repositories.create(root, publisher);
            }
            case HEAD -> pointHeadAtABranch();
            case CONTENT -> {
                return storeAgain(faults.stream()
                        .map(GitCheck.Fault::blob)
                        .filter(blob -> !blob.isEmpty())
                        .collect(Collectors.toSet()));
            }
            case INDEX -> rebuildIndex();
            case HISTORY -> {
                return false;
            }
        }
        return true;
    }

    private void pointHeadAtABranch() throws IOException {
        Path heads = git.resolve(Constants.R_HEADS);
        List<String> branches = Folders.files(heads).stream()
                .map(file -> heads.relativize(file).toString().replace('\\', '/'))
                .toList();
        String branch = branches.size() == 1 ? branches.getFirst() : "main";
        setAside("HEAD");
        publisher.publish(git.resolve("HEAD"), ("ref: " + Constants.R_HEADS + branch + "\n").getBytes(UTF_8));
    }

    /** Whether the files still held all of those contents. */
    private boolean storeAgain(Set<String> lost) throws IOException {
        Map<String, byte[]> found = new HashMap<>();
        try (var hasher = new ObjectInserter.Formatter()) {
            for (Path file : Folders.files(root.toRealPath())) {
                if (!file.startsWith(git.toRealPath()) && Files.size(file) <= SavedText.MAX_BYTES) {
                    byte[] content = Files.readAllBytes(file);
                    String blob = hasher.idFor(Constants.OBJ_BLOB, content).name();
                    if (lost.contains(blob)) {
                        found.put(blob, content);
                        setAside("objects/" + blob.substring(0, 2) + "/" + blob.substring(2));
                    }
                }
            }
        }
        try (var repository = GitRepository.openOrCreate(root, environment, publisher)) {
            for (byte[] content : found.values()) {
                repository.store(content);
            }
        }
        return found.size() == lost.size();
    }

    private void rebuildIndex() throws IOException {
        setAside("index");
        try (var repository = GitRepository.openOrCreate(root, environment, publisher);
                var walk = new RevWalk(repository.repository())) {
            DirCache index = repository.repository().lockDirCache();
            try {
                DirCacheBuilder builder = index.builder();
                if (!repository.head().isEmpty()) {
                    builder.addTree(
                            new byte[0],
                            0,
                            walk.getObjectReader(),
                            walk.parseCommit(GitRepository.id(repository.head()))
                                    .getTree());
                }
                builder.commit();
            } finally {
                index.unlock();
            }
        }
    }

    /** Settings and hooks stay. The branches go last, so that an interrupted repair still shows as damage. */
    private void startAnew(Collection<String> shared) throws IOException {
        for (String name : List.of("objects", "index", "shallow", "packed-refs", "refs", "logs")) {
            setAside(name);
        }
        Repositories.create(root, publisher);
        try (var repository = GitRepository.openOrCreate(root, environment, publisher);
                var committer = new Committer(repository, publisher)) {
            List<String> paths =
                    shared.stream().filter(repository.ignored().negate()).toList();
            committer.begin(paths);
            committer.commit("Begin a new history, since the old one was damaged", paths, List.of());
            committer.finish();
        }
    }

    private void setAside(String name) throws IOException {
        if (Files.exists(git.resolve(name))) {
            Path target = aside.resolve(name.replace('/', '-') + (Files.exists(aside.resolve(name)) ? "-2" : ""));
            Files.createDirectories(aside);
            Files.move(git.resolve(name), target);
        }
    }
}
