package dev.loci.memory;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** MIF's three types: facts, events and ways of doing things. */
public enum MemoryType {
    SEMANTIC,
    EPISODIC,
    PROCEDURAL;

    static Optional<MemoryType> named(String name) {
        return Arrays.stream(values())
                .filter(type -> type.name().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    /** The type that a namespace or folder name stands for, with or without its underscore. */
    public static Optional<MemoryType> ofRoot(String segment) {
        return named(segment.startsWith("_") ? segment.substring(1) : segment);
    }

    String root() {
        return "_" + this;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
