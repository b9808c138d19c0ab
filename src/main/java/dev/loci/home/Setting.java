package dev.loci.home;

/**
 * One thing that the user can choose. Each feature declares its own.
 *
 * @param fallback the value when none is set; may be empty
 */
public record Setting(String name, Type type, String fallback, String description) {
    /** The values that a setting takes. */
    public enum Type {
        TEXT,
        FOLDER,
        SWITCH,
        NUMBER
    }
}
