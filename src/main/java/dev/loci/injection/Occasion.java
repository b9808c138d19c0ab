package dev.loci.injection;

import java.util.Locale;

/** A moment at which context can be given. */
public enum Occasion {
    START,
    /** The start that follows a compaction, when all that was given before is gone. */
    COMPACT,
    PROMPT,
    EDIT,
    PLAN,
    FAILURE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
