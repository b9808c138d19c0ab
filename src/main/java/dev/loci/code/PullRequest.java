package dev.loci.code;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A pull request of a conversation.
 *
 * @param opened or, if that is not known, when the conversation began
 * @param entry the number in the view of the command that opened it, or else of the conversation's end
 * @param tip the last commit that the conversation made for it
 * @param merged when, if the conversation or the repository shows that
 * @param checked whether its own repository was there to look at
 */
public record PullRequest(
        String address,
        Instant opened,
        int entry,
        Delivery.@Nullable Committed tip,
        @Nullable String branch,
        @Nullable Instant merged,
        boolean checked) {
    static PullRequest of(
            String address, Instant opened, int entry, Delivery.@Nullable Committed tip, @Nullable String branch) {
        return new PullRequest(address, opened, entry, tip, branch, null, false);
    }

    int number() {
        return Integer.parseInt(address.substring(address.lastIndexOf('/') + 1));
    }

    public boolean isMerged() {
        return merged != null;
    }

    /** The last part of its repository's path. */
    String repository() {
        String path = address.replaceFirst("(?:/-)?/(?:pull|merge_requests)/\\d+$", "");
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** What the repository shows; null for no merge. */
    PullRequest mergedAt(@Nullable Instant time) {
        return new PullRequest(address, opened, entry, tip, branch, time, true);
    }
}
