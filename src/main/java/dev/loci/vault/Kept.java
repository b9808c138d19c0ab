package dev.loci.vault;

/**
 * What became of an incoming file.
 *
 * @param newBytes how many of its bytes the vault did not hold before
 */
public record Kept(Change change, long newBytes) {
    /** How the file relates to what was stored. */
    public enum Change {
        NEW,
        GROWN,
        REWRITTEN,
        UNCHANGED
    }
}
