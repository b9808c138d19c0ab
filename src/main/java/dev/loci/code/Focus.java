package dev.loci.code;

import java.util.Set;

/**
 * The code that was asked about, by which the right edit of a turn is found.
 *
 * @param paths from the top of the work tree
 * @param lines see {@link Lines}
 */
record Focus(Set<String> paths, Set<Integer> lines) {
    /** For a commit or a pull request, which is about a turn as a whole. */
    static final Focus NONE = new Focus(Set.of(), Set.of());

    /** How well an edit fits; 0 for not at all. Each line counts for more than the file, which may have been moved since. */
    int fit(CodeChange edit) {
        return 2 * Lines.within(edit.added(), lines).size() + (isEditedBy(edit) ? 1 : 0);
    }

    /** The edit's paths are as the client recorded them. */
    boolean isEditedBy(CodeChange edit) {
        return edit.paths().stream()
                .map(path -> "/" + path.replace('\\', '/'))
                .anyMatch(
                        path -> paths.stream().anyMatch(own -> path.endsWith("/" + own) || ("/" + own).endsWith(path)));
    }
}
