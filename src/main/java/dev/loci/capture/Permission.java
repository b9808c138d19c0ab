package dev.loci.capture;

/** What the person has agreed to for one import, beyond their standing consent. */
public enum Permission {
    NOTHING_MORE,
    /** They named the files. */
    DECLINED_HISTORY,
    /** They asked for what was paused or declined. */
    ALL_WITHHELD
}
