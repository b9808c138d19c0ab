package dev.loci.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.redact.Eraser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevSort;
import org.eclipse.jgit.revwalk.RevWalk;

/**
 * Rewrites every commit that holds a forgotten text or memory, and then deletes every object that is no longer needed. It works
 * from the objects alone, so after a crash it can simply run again. The caller holds the store's lock.
 */
public final class HistoryRewrite {
    private static final String REPLACED = "loci-replaced";
    private static final String NEUTRAL_MESSAGE = "Apply what was forgotten\n";

    /** Tells where a file lies from now on; nothing if it goes. */
    @FunctionalInterface
    public interface Places {
        Optional<String> of(String path, byte[] content);
    }

    private record File(String path, String blob) {}

    private final GitRepository git;
    private final Repository repository;
    private final Publisher publisher;
    private final Eraser texts;
    private final Places places;
    private final Map<File, Optional<File>> files = new HashMap<>();
    private final Map<String, String> commits = new LinkedHashMap<>();

    public HistoryRewrite(GitRepository git, Publisher publisher, Eraser texts, Places places) {
        this.git = git;
        this.repository = git.repository();
        this.publisher = publisher;
        this.texts = texts;
        this.places = places;
    }

    /** Whether the commit was in the history until that was rewritten. */
    public static boolean replaced(GitRepository git, String commit) throws IOException {
        return replaced(git).contains(commit);
    }

    public void run() throws IOException {
        Folders.deleteTree(GitRepair.setAside(repository.getWorkTree().toPath()));
        var objects = new StoredObjects(repository, publisher);
        if (!holdsAnythingForgotten(objects)) {
            return;
        }
        try (var committer = new Committer(git, publisher);
                var walk = new RevWalk(repository)) {
            committer.begin(List.of());
            Map<Ref, RevCommit> tips = new HashMap<>();
            for (Ref ref : repository.getRefDatabase().getRefs()) {
                if (!ref.isSymbolic()
                        && ref.getObjectId() != null
                        && walk.peel(walk.parseAny(ref.getObjectId())) instanceof RevCommit tip) {
                    tips.put(ref, tip);
                }
            }
            walk.markStart(tips.values());
            walk.sort(RevSort.TOPO);
            walk.sort(RevSort.REVERSE, true);
            for (RevCommit commit : walk) {
                commits.put(commit.name(), rewritten(commit));
            }
            noteReplaced();
            for (var tip : tips.entrySet()) {
                move(tip.getKey(), tip.getValue().name());
            }
            committer.finishAtHead();
        }
        objects.keepOnlyReachable();
    }

    private boolean holdsAnythingForgotten(StoredObjects objects) throws IOException {
        try (ObjectReader reader = repository.newObjectReader()) {
            for (ObjectId id : objects.all()) {
                ObjectLoader object = reader.open(id);
                byte[] content = object.getCachedBytes(Integer.MAX_VALUE);
                if (texts.occursIn(content)
                        || (object.getType() == Constants.OBJ_BLOB
                                && places.of("any.md", content).isEmpty())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Empty if neither it nor any ancestor has anything left. */
    private String rewritten(RevCommit commit) throws IOException {
        List<String> before =
                Stream.of(commit.getParents()).map(RevCommit::name).toList();
        List<String> parents = before.stream()
                .map(parent -> requireNonNull(commits.get(parent)))
                .toList();
        String base = parents.isEmpty() ? "" : parents.getFirst();
        Map<String, String> blobs = new HashMap<>();
        boolean untouched = parents.equals(before);
        boolean namesAForgottenMemory = false;
        for (FileChange change : git.changes(before.isEmpty() ? "" : before.getFirst(), commit.name())) {
            if (!change.isAdded()) {
                Optional<File> old = rewritten(new File(change.path(), change.before()));
                old.ifPresent(file -> blobs.putIfAbsent(file.path(), ""));
                namesAForgottenMemory |= old.isEmpty();
            }
            if (!change.isDeleted()) {
                var file = new File(change.path(), change.after());
                Optional<File> now = rewritten(file);
                now.ifPresent(kept -> blobs.put(kept.path(), kept.blob()));
                namesAForgottenMemory |= now.isEmpty();
                untouched &= now.equals(Optional.of(file));
            }
        }
        String message = namesAForgottenMemory ? NEUTRAL_MESSAGE : texts.erase(commit.getFullMessage());
        if (untouched && message.equals(commit.getFullMessage())) {
            return commit.name();
        }
        String made = git.compose(
                base,
                blobs,
                parents.stream().distinct().toList(),
                message,
                commit.getAuthorIdent(),
                commit.getCommitterIdent());
        return made.isEmpty()
                ? parents.stream()
                        .filter(parent -> !parent.isEmpty())
                        .findFirst()
                        .orElse("")
                : made;
    }

    private Optional<File> rewritten(File file) throws IOException {
        Optional<File> known = files.get(file);
        if (known == null) {
            // A submodule's commit is not here, and cannot be written as a file.
            byte[] content = git.has(file.blob())
                    ? repository.open(GitRepository.id(file.blob())).getCachedBytes(Integer.MAX_VALUE)
                    : null;
            String path =
                    content == null ? null : places.of(file.path(), content).orElse(null);
            known = content == null || path == null
                    ? Optional.empty()
                    : Optional.of(
                            new File(path, texts.occursIn(content) ? git.store(texts.erase(content)) : file.blob()));
            files.put(file, known);
        }
        return known;
    }

    /** A backup that has the old history is still this store's. */
    private void noteReplaced() throws IOException {
        Set<String> all = new TreeSet<>(replaced(git));
        commits.entrySet().stream()
                .filter(commit -> !commit.getKey().equals(commit.getValue()))
                .forEach(commit -> all.add(commit.getKey()));
        publisher.publish(git.folder().resolve(REPLACED), String.join("\n", all).getBytes(UTF_8));
    }

    private static List<String> replaced(GitRepository git) throws IOException {
        Path file = git.folder().resolve(REPLACED);
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }

    private void move(Ref ref, String old) throws IOException {
        String now = requireNonNull(commits.get(old));
        if (now.equals(old)) {
            return;
        }
        if (now.isEmpty()) {
            // A branch needs a commit, and JGit does not delete the one that is checked out.
            now = git.emptyRoot(NEUTRAL_MESSAGE);
        }
        git.move(ref.getName(), requireNonNull(ref.getObjectId()).name(), now);
    }
}
