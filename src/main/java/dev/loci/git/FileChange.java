package dev.loci.git;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * A file that differs between two commits.
 *
 * @param before git's id for its content; empty if the file was not there
 * @param after likewise
 */
public record FileChange(String path, String before, String after) {
    @JsonProperty
    public boolean isAdded() {
        return before.isEmpty();
    }

    @JsonProperty
    public boolean isDeleted() {
        return after.isEmpty();
    }
}
