package dev.loci.project;

import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The work tree that a folder lies in, read from git's own files.
 *
 * @param root its top folder; the folder itself if it is in no repository
 * @param branch null outside a repository, or if no branch is checked out
 */
public record WorkTree(Path root, @Nullable String branch) {
    private static final String BRANCH_PREFIX = "ref: refs/heads/";

    public static WorkTree of(Path folder) {
        Path root = GitFiles.workTree(folder);
        try {
            String head = root == null
                    ? ""
                    : GitFiles.read(GitFiles.gitFolder(root).resolve("HEAD")).strip();
            // A repository that keeps its references in tables has only a placeholder in that file.
            boolean named = head.startsWith(BRANCH_PREFIX) && !head.endsWith("/.invalid");
            return new WorkTree(
                    requireNonNullElse(root, folder), named ? head.substring(BRANCH_PREFIX.length()) : null);
        } catch (IOException | InvalidPathException e) {
            return new WorkTree(requireNonNullElse(root, folder), null);
        }
    }

    /** Whether a conversation in that folder, on that branch, took place here. An unknown branch fits any. */
    public boolean hosted(String folder, @Nullable String onBranch) {
        try {
            Path path = Path.of(folder);
            // A worktree can lie inside another, and its path still says so after it has been removed.
            boolean nested = !path.equals(root) && root.equals(Path.of(Checkout.mainFolder(folder)));
            return path.startsWith(root)
                    && !nested
                    && root.equals(requireNonNullElse(GitFiles.workTree(path), root))
                    && (branch == null || onBranch == null || branch.equals(onBranch));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    /** Whether that branch is known, and is checked out here. */
    public boolean isOn(@Nullable String other) {
        return branch != null && branch.equals(other);
    }

    /** The top of the work tree that the folder lies in. */
    public static Optional<Path> topOf(Path folder) {
        return Optional.ofNullable(GitFiles.workTree(folder));
    }

    /** Changes whenever a commit is checked out or any branch moves. */
    public static long stamp(Path root) throws IOException {
        Path own = GitFiles.gitFolder(root);
        Path common = GitFiles.commonFolder(root);
        long stamp = 0;
        for (Path start : List.of(
                own.resolve("HEAD"),
                own.resolve("reftable"),
                common.resolve("reftable"),
                common.resolve("packed-refs"),
                common.resolve("shallow"),
                common.resolve("refs/heads"),
                common.resolve("refs/remotes"))) {
            if (Files.exists(start)) {
                try (Stream<Path> files = Files.walk(start)) {
                    for (Path file : files.toList()) {
                        // Git replaces a file to change it, so its identity tells what a coarse clock would not.
                        BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
                        stamp += facts.isDirectory()
                                ? 0
                                : Hashes.key(file + " " + facts.lastModifiedTime() + facts.fileKey() + facts.size());
                    }
                }
            }
        }
        return stamp;
    }
}
