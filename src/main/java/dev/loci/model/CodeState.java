package dev.loci.model;

import dev.loci.text.Texts;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What has become of some work in the repository. Its JSON is a promise to scripts.
 *
 * @param branch the one that is checked out or, for unmerged work, one that has it
 * @param commit the one that brought the work or, if that is reverted or changed, the one that did so
 */
public record CodeState(
        State state, @Nullable String branch, @Nullable String commit) {
    /** Seen from the commit that is checked out. */
    public enum State {
        ON_BRANCH,
        UNMERGED,
        REVERTED,
        CHANGED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public String inWords() {
        String by = commit == null ? "" : " (" + Texts.start(commit, 8) + ")";
        return switch (state) {
            case ON_BRANCH -> "code on this branch";
            case UNMERGED -> "code unmerged" + (branch == null ? "" : " (" + Texts.oneLine(branch, 60) + ")");
            case REVERTED -> "code reverted" + by;
            case CHANGED -> "code changed since" + by;
        };
    }
}
