package dev.loci.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.disk.Leftovers;
import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheEditor;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.errors.LockFailedException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.jspecify.annotations.Nullable;

/**
 * Commits files as they are on disk, and keeps git's index in step so that {@code git status} stays clean.
 *
 * <p>The paths are first written to {@code .git/loci-pending}, which goes once all is done. Since the caller holds the
 * store's lock, finding that file means that a writer died: its git locks are stale, and its paths are committed now.
 */
public final class Committer implements Closeable {
    private static final List<String> EXCLUDED = List.of("_local/", ".blackboard/", ".loci-*.tmp");
    private static final int PATIENCE_MILLIS = 5000;
    private static final int POLL_MILLIS = 50;
    private static final int WORTH_A_PACK = 20;

    private final GitRepository git;
    private final Publisher publisher;
    private final Path root;
    private final Path gitFolder;
    private final Path pending;
    private final Map<String, String> committed = new HashMap<>();
    private final Map<String, Integer> sizes = new HashMap<>();
    private @Nullable DirCache index;

    public Committer(GitRepository git, Publisher publisher) {
        this.git = git;
        this.publisher = publisher;
        this.root = git.repository().getWorkTree().toPath();
        this.gitFolder = git.repository().getDirectory().toPath();
        this.pending = gitFolder.resolve("loci-pending");
    }

    /** Takes git's lock and announces the paths. If this fails, the caller has changed nothing yet. */
    public void begin(Collection<String> paths) throws IOException {
        if (isMerging(gitFolder)) {
            throw LociException.failure(
                    "A git merge or rebase is under way in %s, so nothing was changed. Finish or abort it there first."
                            .formatted(root));
        }
        List<String> interrupted = List.of();
        if (Files.exists(pending)) {
            interrupted = Arrays.stream(Files.readString(pending).split("\0", -1))
                    .filter(path -> !path.isEmpty())
                    .toList();
            for (String folder : interrupted.stream()
                    .filter(path -> path.contains("/"))
                    .map(path -> path.substring(0, path.lastIndexOf('/')))
                    .collect(Collectors.toSet())) {
                Leftovers.sweep(root.resolve(folder));
            }
            for (String lock : List.of("index", "HEAD", Constants.R_HEADS + git.branch())) {
                Files.deleteIfExists(gitFolder.resolve(lock + ".lock"));
            }
        }
        awaitOtherGit();
        publisher.publish(
                pending,
                Stream.concat(interrupted.stream(), paths.stream())
                        .collect(Collectors.joining("\0"))
                        .getBytes(UTF_8));
        try {
            index = git.repository().lockDirCache();
        } catch (LockFailedException e) {
            publisher.delete(pending);
            throw busy();
        }
        excludeLocalFiles();
        commit("Finish an interrupted change", interrupted, List.of());
    }

    static boolean isMerging(Path gitFolder) {
        return Stream.of("MERGE_HEAD", "rebase-merge", "rebase-apply")
                .anyMatch(name -> Files.exists(gitFolder.resolve(name)));
    }

    /** Tells without opening the repository whether {@link #finishInterrupted} may have work to do. */
    public static boolean mayBeInterrupted(Path root) {
        return Files.isRegularFile(root.resolve(".git")) || Files.exists(root.resolve(".git/loci-pending"));
    }

    /** Commits what a writer that died has left, without waiting for the next change to do so. */
    public void finishInterrupted() throws IOException {
        if (Files.exists(pending)) {
            begin(List.of());
            finish();
        }
    }

    /**
     * Makes one commit.
     *
     * @param paths committed as they are on disk; a missing one is removed
     * @param withheld removed from git although they are on disk
     * @return the commit, or nothing if there was no difference
     */
    public Optional<String> commit(String message, Collection<String> paths, Collection<String> withheld)
            throws IOException {
        var contents = new HashMap<String, byte[]>();
        var blobs = new HashMap<String, String>();
        for (String path : paths) {
            blobs.put(path, "");
            if (Files.isRegularFile(root.resolve(path), LinkOption.NOFOLLOW_LINKS)) {
                contents.put(path, Files.readAllBytes(root.resolve(path)));
            }
        }
        if (contents.size() >= WORTH_A_PACK) {
            git.storeTogether(contents.values());
        }
        for (var file : contents.entrySet()) {
            blobs.put(file.getKey(), git.store(file.getValue()));
            sizes.put(file.getKey(), file.getValue().length);
        }
        withheld.forEach(path -> blobs.put(path, ""));
        String head = git.head();
        String commit = blobs.isEmpty() ? "" : git.compose(head, blobs, List.of(head), message);
        if (!commit.isEmpty()) {
            git.move(Constants.HEAD, head, commit);
        }
        committed.putAll(blobs);
        return Optional.of(commit).filter(id -> !id.isEmpty());
    }

    public void finish() throws IOException {
        DirCacheEditor editor = requireNonNull(index, "begin comes first").editor();
        for (var file : committed.entrySet()) {
            editor.add(
                    file.getValue().isEmpty()
                            ? new DirCacheEditor.DeletePath(file.getKey())
                            : entry(file.getKey(), file.getValue()));
        }
        if (!editor.commit()) {
            throw new IOException("git's index in " + root + " could not be replaced");
        }
        publisher.withoutForcing().delete(pending);
    }

    /** Finishes with an index that holds the last commit and nothing else. */
    void finishAtHead() throws IOException {
        requireNonNull(index, "begin comes first").clear();
        committed.clear();
        committed.putAll(git.files(git.head()));
        finish();
    }

    @Override
    public void close() {
        if (index != null) {
            index.unlock();
        }
    }

    private DirCacheEditor.PathEdit entry(String path, String blob) {
        return new DirCacheEditor.PathEdit(path) {
            @Override
            public void apply(DirCacheEntry entry) {
                entry.setFileMode(FileMode.REGULAR_FILE);
                entry.setObjectId(GitRepository.id(blob));
                entry.setLength(sizes.getOrDefault(path, 0));
                // No time of change is claimed, so git compares the content and cannot miss a quick edit.
                entry.setLastModified(Instant.EPOCH);
            }
        };
    }

    private void awaitOtherGit() throws IOException {
        for (int waited = 0; Files.exists(gitFolder.resolve("index.lock")); waited += POLL_MILLIS) {
            if (waited >= PATIENCE_MILLIS) {
                throw busy();
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for git");
            }
        }
    }

    private LociException busy() {
        return LociException.failure("Git is busy in %s, so nothing was changed. If no git is running there, delete %s."
                .formatted(root, gitFolder.resolve("index.lock")));
    }

    /** So that a {@code git add -A} typed by hand, or run by Mnemonic, leaves them out too. */
    private void excludeLocalFiles() throws IOException {
        Path file = git.repository().getCommonDirectory().toPath().resolve("info/exclude");
        String rules = Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        List<String> missing = EXCLUDED.stream()
                .filter(rule -> rules.lines().noneMatch(rule::equals))
                .toList();
        if (!missing.isEmpty()) {
            publisher.publish(
                    file,
                    (rules + "\n" + String.join("\n", missing) + "\n")
                            .stripLeading()
                            .getBytes(UTF_8));
        }
    }
}
