package dev.loci.project;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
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
}
