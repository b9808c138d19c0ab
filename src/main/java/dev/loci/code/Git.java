package dev.loci.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.git.Repositories;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.blame.BlameGenerator;
import org.eclipse.jgit.diff.DiffEntry;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.diff.RenameDetector;
import org.eclipse.jgit.errors.AmbiguousObjectException;
import org.eclipse.jgit.errors.IncorrectObjectTypeException;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.errors.RevisionSyntaxException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.EmptyTreeIterator;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/**
 * Reads a user's repository, for one thread. JGit serves here because the program {@code git} would run what the repository's
 * settings name, such as filters, and fetch what a partial clone lacks.
 */
final class Git implements Closeable {
    static final int LARGEST_FILE = 4 << 20;
    static final int MOST_COMMITS = 20_000;
    private static final int MOST_FILES_IN_A_COMMIT = 500;
    private static final int MOST_LINES_HELD = 300_000;

    /**
     * Lines of a file that one commit wrote.
     *
     * @param commit null if they are not committed
     * @param path the file's name in that commit
     */
    record Blamed(@Nullable ProjectCommit commit, String path, List<String> lines) {}

    private record Walked(Instant since, List<ProjectCommit> commits) {}

    private final Repository repository;
    private final RevWalk objects;
    private final Map<ObjectId, Set<Integer>> linesOfBlob = new HashMap<>();
    private int linesHeld;
    // Many turns are traced through the same stretch of history.
    private final Map<String, Set<String>> touchedBy = new HashMap<>();
    private final Map<String, Map<String, String>> movedBy = new HashMap<>();
    private final Map<String, Walked> walked = new HashMap<>();

    Git(Path root) throws IOException {
        repository = Repositories.open(root);
        objects = new RevWalk(repository);
    }

    /** Nothing if the revision names no single commit. */
    Optional<ProjectCommit> find(String revision) throws IOException {
        try {
            ObjectId id = repository.resolve(revision);
            return id == null ? Optional.empty() : Optional.of(commit(objects.parseCommit(id)));
        } catch (AmbiguousObjectException
                | IncorrectObjectTypeException
                | MissingObjectException
                | RevisionSyntaxException
                | InvalidPathException e) {
            return Optional.empty();
        }
    }

    /** The tracked files whose path ends in those folders and that name. */
    List<String> filesEndingIn(String end) throws IOException {
        List<String> paths = new ArrayList<>();
        Optional<ProjectCommit> head = find("HEAD");
        if (head.isPresent()) {
            try (var files = new TreeWalk(objects.getObjectReader())) {
                files.addTree(tree(head.get().id()));
                files.setRecursive(true);
                while (files.next()) {
                    if (("/" + files.getPathString()).endsWith("/" + end)) {
                        paths.add(files.getPathString());
                    }
                }
            }
        }
        return paths;
    }

    /** Whether a remote's address ends in that path, such as "acme/shop". */
    boolean hasRemote(String path) {
        var address = Pattern.compile("(?i).*[:/]" + Pattern.quote(path) + "(?:\\.git)?/?");
        return repository.getRemoteNames().stream()
                .flatMap(name -> Stream.ofNullable(repository.getConfig().getString("remote", name, "url")))
                .anyMatch(address.asMatchPredicate());
    }

    /** The tip of each branch by its name, local ones first. */
    Map<String, String> branches() throws IOException {
        Map<String, String> tips = new LinkedHashMap<>();
        for (String kind : List.of(Constants.R_HEADS, Constants.R_REMOTES)) {
            for (Ref ref : repository.getRefDatabase().getRefsByPrefix(kind)) {
                if (!ref.isSymbolic() && ref.getObjectId() != null) {
                    tips.put(
                            Repository.shortenRefName(ref.getName()),
                            ref.getObjectId().name());
                }
            }
        }
        return tips;
    }

    /** The latest commits since that time which {@code tip} has and {@code without} has not, children before their parents. */
    List<ProjectCommit> log(String tip, @Nullable String without, Instant since) throws IOException {
        String range = without + ".." + tip;
        Walked known = walked.get(range);
        if (known == null || known.since().isAfter(since)) {
            known = new Walked(since, walk(tip, without, since));
            walked.put(range, known);
        }
        return known.commits().stream()
                .takeWhile(commit -> commit.committed().getEpochSecond() >= since.getEpochSecond())
                .toList();
    }

    private List<ProjectCommit> walk(String tip, @Nullable String without, Instant since) throws IOException {
        List<ProjectCommit> commits = new ArrayList<>();
        if (objects.parseCommit(ObjectId.fromString(tip)).getCommitTime() < since.getEpochSecond()) {
            return commits;
        }
        try (var walk = new RevWalk(objects.getObjectReader())) {
            walk.markStart(walk.parseCommit(ObjectId.fromString(tip)));
            if (without != null) {
                walk.markUninteresting(walk.parseCommit(ObjectId.fromString(without)));
            }
            for (RevCommit next = walk.next();
                    next != null && next.getCommitTime() >= since.getEpochSecond() && commits.size() < MOST_COMMITS;
                    next = walk.next()) {
                commits.add(commit(next));
                next.disposeBody();
            }
        }
        return commits;
    }

    boolean has(@Nullable String commit, String path) throws IOException {
        return blob(commit, path) != null;
    }

    /** Whether the file differs from that in the commit's first parent. */
    boolean touches(ProjectCommit commit, String path) throws IOException {
        Set<String> touched = touchedBy.get(commit.id());
        if (touched == null) {
            touched = differences(commit).stream().flatMap(Git::names).collect(Collectors.toUnmodifiableSet());
            touchedBy.put(commit.id(), touched);
        }
        return touched.contains(path);
    }

    /** The {@link Lines} of those files; none of a file that is absent, binary or huge. */
    Set<Integer> lines(@Nullable String commit, Collection<String> paths) throws IOException {
        if (paths.size() == 1) {
            return lines(blob(commit, paths.iterator().next()));
        }
        Set<Integer> lines = new HashSet<>();
        for (String path : paths) {
            lines.addAll(lines(blob(commit, path)));
        }
        return lines;
    }

    /** What the commit changed against its first parent. A file that was moved has both names. */
    List<CodeChange> changes(ProjectCommit commit) throws IOException {
        List<CodeChange> changes = new ArrayList<>();
        for (DiffEntry entry : withRenames(commit)) {
            if (changes.size() < MOST_FILES_IN_A_COMMIT) {
                changes.add(CodeChange.between(
                        names(entry).toList(),
                        lines(isFile(entry.getOldMode()) ? entry.getOldId().toObjectId() : null),
                        lines(isFile(entry.getNewMode()) ? entry.getNewId().toObjectId() : null)));
            }
        }
        return changes;
    }

    Optional<String> movedTo(ProjectCommit commit, String path) throws IOException {
        Map<String, String> moved = movedBy.get(commit.id());
        if (moved == null) {
            moved = withRenames(commit).stream()
                    .filter(entry -> entry.getChangeType() == DiffEntry.ChangeType.RENAME)
                    .collect(Collectors.toMap(DiffEntry::getOldPath, DiffEntry::getNewPath, (first, _) -> first));
            movedBy.put(commit.id(), moved);
        }
        return Optional.ofNullable(moved.get(path));
    }

    /** Who wrote the lines {@code from} to {@code to}, counted from 1, of a file that now has that content. It follows renames. */
    List<Blamed> blame(String path, byte[] content, int from, int to) throws IOException {
        var text = new RawText(content);
        Map<String, Blamed> byCommit = new LinkedHashMap<>();
        ObjectId head = repository.resolve(Constants.HEAD);
        try (var blame = new BlameGenerator(repository, path)) {
            blame.setTextComparator(RawTextComparator.WS_IGNORE_ALL).setFollowFileRenames(true);
            if (head != null) {
                blame.push(null, head);
            }
            blame.push("work tree", text);
            int left = Math.min(to, text.size()) - from + 1;
            while (left > 0 && blame.next()) {
                RevCommit source = blame.getSourceCommit();
                ProjectCommit commit = source == null || source.getParents() == null || source.equals(ObjectId.zeroId())
                        ? null
                        : find(source.name()).orElse(null);
                for (int line = Math.max(from - 1, blame.getResultStart());
                        line < Math.min(to, blame.getResultEnd());
                        line++, left--) {
                    byCommit.computeIfAbsent(
                                    commit == null ? "" : commit.id(),
                                    _ -> new Blamed(commit, blame.getSourcePath(), new ArrayList<>()))
                            .lines()
                            .add(text.getString(line));
                }
            }
        }
        return List.copyOf(byCommit.values());
    }

    private List<DiffEntry> differences(ProjectCommit commit) throws IOException {
        try (var trees = new TreeWalk(objects.getObjectReader())) {
            String parent = commit.parent();
            if (parent == null) {
                trees.addTree(new EmptyTreeIterator());
            } else {
                trees.addTree(tree(parent));
            }
            trees.addTree(tree(commit.id()));
            trees.setRecursive(true);
            trees.setFilter(TreeFilter.ANY_DIFF);
            return DiffEntry.scan(trees);
        }
    }

    private List<DiffEntry> withRenames(ProjectCommit commit) throws IOException {
        var renames = new RenameDetector(repository);
        renames.addAll(differences(commit));
        return renames.compute();
    }

    private static Stream<String> names(DiffEntry entry) {
        return Stream.of(entry.getNewPath(), entry.getOldPath())
                .filter(path -> !path.equals(DiffEntry.DEV_NULL))
                .distinct();
    }

    private Set<Integer> lines(@Nullable ObjectId blob) throws IOException {
        if (blob == null) {
            return Set.of();
        }
        Set<Integer> lines = linesOfBlob.get(blob);
        if (lines == null) {
            ObjectLoader loader = objects.getObjectReader().open(blob);
            byte[] bytes = loader.getSize() > LARGEST_FILE ? new byte[0] : loader.getCachedBytes(LARGEST_FILE);
            String text = new String(bytes, UTF_8);
            lines = text.indexOf('\0') >= 0 ? Set.of() : Lines.of(text.lines());
            linesHeld += lines.size();
            if (linesHeld > MOST_LINES_HELD) {
                linesOfBlob.clear();
                linesHeld = lines.size();
            }
            linesOfBlob.put(blob, lines);
        }
        return lines;
    }

    private @Nullable ObjectId blob(@Nullable String commit, String path) throws IOException {
        try (TreeWalk found = commit == null ? null : TreeWalk.forPath(objects.getObjectReader(), path, tree(commit))) {
            return found != null && isFile(found.getFileMode(0)) ? found.getObjectId(0) : null;
        }
    }

    private static boolean isFile(FileMode mode) {
        return mode.getObjectType() == Constants.OBJ_BLOB;
    }

    private ObjectId tree(String commit) throws IOException {
        return objects.parseCommit(ObjectId.fromString(commit)).getTree();
    }

    private static ProjectCommit commit(RevCommit commit) {
        Instant committed = Instant.ofEpochSecond(commit.getCommitTime());
        PersonIdent author = commit.getAuthorIdent();
        return new ProjectCommit(
                commit.name(),
                Stream.of(commit.getParents()).map(RevCommit::name).toList(),
                commit.getShortMessage().strip(),
                commit.getFullMessage(),
                author == null ? committed : author.getWhenAsInstant(),
                committed);
    }

    @Override
    public void close() {
        objects.close();
        repository.close();
    }
}
