package dev.loci.code;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What was done to the code between one prompt and the next. It holds none of the conversation's words.
 *
 * @param first where it starts in {@link View#conversation}
 * @param keys the {@link #key} of each of its messages, edits and commits
 * @param edits one by one, with paths as the client recorded them
 * @param pullRequests the addresses of those that it opened
 */
record Turn(
        int first,
        Instant time,
        List<Integer> keys,
        List<CodeChange> edits,
        List<Made> commits,
        List<String> pullRequests) {
    /**
     * A commit that a command made.
     *
     * @param id perhaps abbreviated
     * @param subject the hash of its subject, or 0
     */
    record Made(String id, int subject, Instant time) {
        /** Hooks and slow commands lie between git's clock and the record of the result. */
        private static final Duration LEEWAY = Duration.ofMinutes(10);

        boolean is(ProjectCommit commit) {
            return commit.id().startsWith(id);
        }

        /** A rebase, an amendment and a cherry-pick keep the author's time, and mostly the subject. */
        boolean wasRewrittenAs(ProjectCommit commit) {
            return subject == commit.subject().hashCode()
                    && Duration.between(time, commit.authored()).abs().compareTo(LEEWAY) <= 0;
        }
    }

    /** The net effect of its edits on each file. */
    List<CodeChange> changes() {
        Map<List<String>, CodeChange> net = new LinkedHashMap<>();
        edits.forEach(edit -> net.merge(edit.paths(), edit, CodeChange::then));
        return List.copyOf(net.values());
    }

    static int key(String quoteKey) {
        return quoteKey.hashCode();
    }
}
