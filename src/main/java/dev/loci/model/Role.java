package dev.loci.model;

import java.util.Locale;

/** Who said a message. */
public enum Role {
    USER,
    ASSISTANT;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
