package dev.loci.redact;

import java.util.List;

/** One way of telling a secret. It is tried only where one of its cues stands. */
interface SecretRule {
    /** Texts of two characters or more. */
    List<String> cues();

    default boolean ignoresCase() {
        return false;
    }

    /**
     * Adds the secrets that belong to the cue at that place.
     *
     * @return where this rule is next worth trying. One that has read far must say so, or a text of nothing but its cue would
     *     be read over and over.
     */
    int find(String text, int at, String cue, List<Secret> found);
}
