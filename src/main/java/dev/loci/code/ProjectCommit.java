package dev.loci.code;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A commit in the user's repository. */
record ProjectCommit(
        String id, List<String> parents, String subject, String message, Instant authored, Instant committed) {
    boolean isMerge() {
        return parents.size() > 1;
    }

    @Nullable
    String parent() {
        return parents.isEmpty() ? null : parents.getFirst();
    }

    boolean saysItReverts() {
        return subject.regionMatches(true, 0, "revert", 0, "revert".length())
                || message.contains("This reverts commit ");
    }

    /** By the messages that GitHub, GitLab and Bitbucket write for a squash or a merge. */
    boolean merges(int pullRequest) {
        return subject.endsWith("(#" + pullRequest + ")")
                || subject.endsWith("(pull request #" + pullRequest + ")")
                || subject.startsWith("Merge pull request #" + pullRequest + " ")
                || message.lines()
                        .anyMatch(line -> line.startsWith("See merge request ") && line.endsWith("!" + pullRequest));
    }
}
