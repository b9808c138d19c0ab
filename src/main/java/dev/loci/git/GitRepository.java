package dev.loci.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.model.LociException;
import dev.loci.text.SavedText;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.jgit.diff.DiffAlgorithm;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.ignore.IgnoreNode;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevSort;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.revwalk.filter.RevFilter;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** Commits, trees and blobs, named by their ids as text. The empty text stands for "none". */
public final class GitRepository implements Closeable {
    private final Repository repository;
    private final Environment environment;
    private final RevWalk objects;
    private final ObjectInserter inserter;

    private final Config settings;

    private GitRepository(Repository repository, Environment environment) {
        this(repository, environment, repository.getConfig());
    }

    private GitRepository(Repository repository, Environment environment, Config settings) {
        this.settings = settings;
        this.repository = repository;
        this.environment = environment;
        this.objects = new RevWalk(repository);
        this.inserter = repository.newObjectInserter();
    }

    public static Optional<GitRepository> openIfPresent(Path root, Environment environment) throws IOException {
        return Repositories.exists(root)
                ? Optional.of(new GitRepository(Repositories.open(root), environment))
                : Optional.empty();
    }

    /** The caller holds the store's lock. */
    public static GitRepository openOrCreate(Path root, Environment environment, Publisher publisher)
            throws IOException {
        if (!Repositories.exists(root)) {
            Repositories.create(root, publisher);
        }
        return new GitRepository(Repositories.open(root), environment);
    }

    /** Another repository in which the same person commits. */
    public GitRepository scratch(Path root, Publisher publisher) throws IOException {
        Repositories.create(root, publisher);
        return new GitRepository(Repositories.open(root), environment, repository.getConfig());
    }

    /** The folder of git's own files. */
    public Path folder() {
        return repository.getCommonDirectory().toPath();
    }

    public boolean has(String object) throws IOException {
        return !object.isEmpty() && objects.getObjectReader().has(id(object));
    }

    /** A unified diff, without its file header. */
    public static String diff(String before, String after) throws IOException {
        var old = new RawText(before.getBytes(UTF_8));
        var now = new RawText(after.getBytes(UTF_8));
        var out = new ByteArrayOutputStream();
        try (var formatter = new DiffFormatter(out)) {
            formatter.setContext(2);
            formatter.format(
                    DiffAlgorithm.getAlgorithm(DiffAlgorithm.SupportedAlgorithm.HISTOGRAM)
                            .diff(RawTextComparator.DEFAULT, old, now),
                    old,
                    now);
        }
        return out.toString(UTF_8);
    }

    public String head() throws IOException {
        return tip(Constants.HEAD);
    }

    public String tip(String ref) throws IOException {
        var found = repository.exactRef(ref);
        return found == null || found.getObjectId() == null
                ? ""
                : found.getObjectId().name();
    }

    public String branch() throws IOException {
        return requireNonNull(repository.getBranch());
    }

    public Optional<String> setting(String section, @Nullable String subsection, String name) {
        return Optional.ofNullable(repository.getConfig().getString(section, subsection, name));
    }

    /** The commits that {@code tip} has and {@code known} lacks, children before their parents. */
    public List<Commit> log(String tip, String known) throws IOException {
        var commits = new ArrayList<Commit>();
        try (var walk = new RevWalk(repository)) {
            if (!tip.isEmpty()) {
                walk.markStart(walk.parseCommit(id(tip)));
            }
            if (!known.isEmpty()) {
                walk.markUninteresting(walk.parseCommit(id(known)));
            }
            walk.sort(RevSort.TOPO_KEEP_BRANCH_TOGETHER);
            for (RevCommit commit : walk) {
                commits.add(new Commit(
                        commit.name(),
                        Instant.ofEpochSecond(commit.getCommitTime()),
                        commit.getAuthorIdent().getName(),
                        commit.getShortMessage()));
            }
        }
        return commits;
    }

    public List<String> parents(String commit) throws IOException {
        return Arrays.stream(objects.parseCommit(id(commit)).getParents())
                .map(RevCommit::name)
                .toList();
    }

    /** The commit that the branch was at, as far as its first parents tell. */
    public String headAt(Instant time) throws IOException {
        String commit = head();
        while (!commit.isEmpty() && objects.parseCommit(id(commit)).getCommitTime() > time.getEpochSecond()) {
            commit = parents(commit).stream().findFirst().orElse("");
        }
        return commit;
    }

    public String mergeBase(String one, String other) throws IOException {
        if (one.isEmpty() || other.isEmpty()) {
            return "";
        }
        try (var walk = new RevWalk(repository)) {
            walk.setRevFilter(RevFilter.MERGE_BASE);
            walk.markStart(List.of(walk.parseCommit(id(one)), walk.parseCommit(id(other))));
            RevCommit base = walk.next();
            return base == null ? "" : base.name();
        }
    }

    /** What a commit did. For a merge, that is only what it took from neither parent. */
    public List<FileChange> changesOf(String commit) throws IOException {
        List<String> parents = parents(commit);
        List<FileChange> changes = changes(parents.isEmpty() ? "" : parents.getFirst(), commit);
        if (parents.size() < 2) {
            return changes;
        }
        Set<String> alsoFromSecond =
                changes(parents.get(1), commit).stream().map(FileChange::path).collect(Collectors.toSet());
        return changes.stream()
                .filter(change -> alsoFromSecond.contains(change.path()))
                .toList();
    }

    public List<FileChange> changes(String from, String to) throws IOException {
        var changes = new ArrayList<FileChange>();
        try (var walk = new TreeWalk(objects.getObjectReader())) {
            for (String commit : List.of(from, to)) {
                if (TreeEditor.isNothing(treeOf(commit))) {
                    walk.addTree(new EmptyTreeIterator());
                } else {
                    walk.addTree(treeOf(commit));
                }
            }
            walk.setRecursive(true);
            walk.setFilter(TreeFilter.ANY_DIFF);
            while (walk.next()) {
                changes.add(new FileChange(walk.getPathString(), name(walk.getObjectId(0)), name(walk.getObjectId(1))));
            }
        }
        return changes;
    }

    /** Each file of a commit, with the id of its content. */
    public Map<String, String> files(String commit) throws IOException {
        return changes("", commit).stream()
                .collect(Collectors.toMap(FileChange::path, FileChange::after, (first, _) -> first));
    }

    /** Nothing if git lacks it, or it is larger than a memory may be. */
    public Optional<byte[]> content(String blob) throws IOException {
        var reader = objects.getObjectReader();
        if (blob.isEmpty() || !reader.has(id(blob))) {
            return Optional.empty();
        }
        var loader = reader.open(id(blob));
        return loader.getSize() > SavedText.MAX_BYTES
                ? Optional.empty()
                : Optional.of(loader.getBytes(SavedText.MAX_BYTES));
    }

    public String store(byte[] content) throws IOException {
        return inserter.insert(Constants.OBJ_BLOB, content).name();
    }

    /** Stores many contents in one pack, which waits for the disk once and not once for each. */
    void storeTogether(Collection<byte[]> contents) throws IOException {
        try (var pack = ((ObjectDirectory) repository.getObjectDatabase()).newPackInserter()) {
            for (byte[] content : contents) {
                pack.insert(Constants.OBJ_BLOB, content);
            }
            pack.flush();
        }
    }

    /**
     * Makes a commit that holds the files of {@code base} with some changed, and moves no branch.
     *
     * @param blobs content by path; none removes the file
     * @return none, if it would be the same as its only parent
     */
    public String compose(String base, Map<String, String> blobs, List<String> parents, String message)
            throws IOException {
        PersonIdent person = Identity.of(environment, settings);
        return compose(base, blobs, parents, message + "\n", person, person);
    }

    String compose(
            String base,
            Map<String, String> blobs,
            List<String> parents,
            String message,
            PersonIdent author,
            PersonIdent committer)
            throws IOException {
        var files = new HashMap<String, ObjectId>();
        blobs.forEach((path, blob) -> files.put(path, id(blob)));
        ObjectId tree = new TreeEditor(objects.getObjectReader(), inserter).edit(treeOf(base), files);
        List<String> present =
                parents.stream().filter(parent -> !parent.isEmpty()).toList();
        if (present.size() < 2 && tree.equals(treeOf(present.isEmpty() ? "" : present.getFirst()))) {
            return "";
        }
        return insert(tree, present, message, author, committer);
    }

    private String insert(
            ObjectId tree, List<String> parents, String message, PersonIdent author, PersonIdent committer)
            throws IOException {
        var commit = new CommitBuilder();
        commit.setTreeId(TreeEditor.isNothing(tree) ? inserter.insert(Constants.OBJ_TREE, new byte[0]) : tree);
        commit.setParentIds(parents.stream().map(GitRepository::id).toList());
        commit.setAuthor(author);
        commit.setCommitter(committer);
        commit.setMessage(message);
        String made = inserter.insert(commit).name();
        inserter.flush();
        return made;
    }

    String emptyRoot(String message) throws IOException {
        PersonIdent person = Identity.of(environment, settings);
        return insert(ObjectId.zeroId(), List.of(), message, person, person);
    }

    /** Moves a ref, unless someone else has moved it away from {@code expected}. */
    void move(String ref, String expected, String commit) throws IOException {
        RefUpdate update = repository.updateRef(ref);
        update.setExpectedOldObjectId(id(expected));
        update.setNewObjectId(id(commit));
        update.setRefLogIdent(Identity.of(environment, settings));
        update.setRefLogMessage("loci", false);
        RefUpdate.Result result = update.forceUpdate();
        if (!List.of(
                        RefUpdate.Result.NEW,
                        RefUpdate.Result.FORCED,
                        RefUpdate.Result.FAST_FORWARD,
                        RefUpdate.Result.NO_CHANGE)
                .contains(result)) {
            throw LociException.failure(
                    "Git could not update %s in %s (%s). The files are saved, and the next change commits them."
                            .formatted(ref, repository.getWorkTree(), result));
        }
    }

    /** Tells whether the store's own {@code .gitignore} keeps a path out of git. */
    public Predicate<String> ignored() throws IOException {
        Path file = repository.getWorkTree().toPath().resolve(".gitignore");
        if (!Files.isRegularFile(file)) {
            return _ -> false;
        }
        var rules = new IgnoreNode();
        try (InputStream in = Files.newInputStream(file)) {
            rules.parse(in);
        }
        return path -> IntStream.rangeClosed(1, path.length())
                .filter(end -> end == path.length() || path.charAt(end) == '/')
                .anyMatch(end ->
                        rules.isIgnored(path.substring(0, end), end < path.length()) == IgnoreNode.MatchResult.IGNORED);
    }

    Repository repository() {
        return repository;
    }

    @Override
    public void close() {
        inserter.close();
        objects.close();
        repository.close();
    }

    private ObjectId treeOf(String commit) throws IOException {
        ObjectId tree = commit.isEmpty()
                ? ObjectId.zeroId()
                : objects.parseCommit(id(commit)).getTree();
        return tree.equals(Constants.EMPTY_TREE_ID) ? ObjectId.zeroId() : tree;
    }

    static ObjectId id(String name) {
        return name.isEmpty() ? ObjectId.zeroId() : ObjectId.fromString(name);
    }

    private static String name(ObjectId id) {
        return TreeEditor.isNothing(id) ? "" : id.name();
    }
}
