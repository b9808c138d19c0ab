package dev.loci.memory;

import dev.loci.model.LociException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What sort of thing a memory is. It picks the namespace and how fast the memory fades. */
public enum Kind {
    DECISION(MemoryType.SEMANTIC, "decisions", 0),
    CONSTRAINT(MemoryType.SEMANTIC, "constraints", 0),
    PREFERENCE(MemoryType.SEMANTIC, "preferences", 0),
    DISCOVERY(MemoryType.SEMANTIC, "knowledge", 90),
    ERROR(MemoryType.EPISODIC, "incidents", 90),
    /** What was tried, and why it failed. */
    DEAD_END(MemoryType.SEMANTIC, "dead-ends", 180),
    HANDOFF(MemoryType.EPISODIC, "sessions", 7),
    PATTERN(MemoryType.PROCEDURAL, "patterns", 180),
    RUNBOOK(MemoryType.PROCEDURAL, "runbooks", 180);

    private final MemoryType type;
    private final String folder;
    private final int halfLifeDays;

    Kind(MemoryType type, String folder, int halfLifeDays) {
        this.type = type;
        this.folder = folder;
        this.halfLifeDays = halfLifeDays;
    }

    MemoryType type() {
        return type;
    }

    public String namespace() {
        return type.root() + "/" + folder;
    }

    /** Whether it tells agents what to do, which takes the person's word. */
    public boolean binds() {
        return this == DECISION || this == CONSTRAINT || this == PREFERENCE;
    }

    public boolean fades() {
        return halfLifeDays > 0;
    }

    /** Also for a kind that does not fade, whose memory names a decay model but no half-life. */
    public Duration halfLife() {
        return Duration.ofDays(fades() ? halfLifeDays : 90);
    }

    /** The kind with this name, or the one that a namespace of this name holds. */
    public static Optional<Kind> named(String name) {
        String word = name.strip().toLowerCase(Locale.ROOT);
        for (Kind kind : values()) {
            if (word.equals(kind.toString()) || word.equals(kind + "s") || word.equals(kind.folder)) {
                return Optional.of(kind);
            }
        }
        return Optional.ofNullable(
                switch (word) {
                    case "dead-end", "dead end" -> DEAD_END;
                    case "rule", "rules" -> CONSTRAINT;
                    case "discoveries",
                            "finding",
                            "findings",
                            "learning",
                            "learnings",
                            "fact",
                            "entities",
                            "apis",
                            "context" -> DISCOVERY;
                    case "blockers", "incident" -> ERROR;
                    case "migrations", "deployments" -> RUNBOOK;
                    default -> null;
                });
    }

    public static Kind parse(String name) {
        return named(name)
                .orElseThrow(() ->
                        LociException.usage("'%s' is not a kind. Choose from %s.".formatted(name, List.of(values()))));
    }

    /** The kind of a memory that does not state one. */
    public static Kind of(String namespace, MemoryType type) {
        return Arrays.stream(namespace.split("/", -1))
                .flatMap(segment -> named(segment).stream())
                .findFirst()
                .orElse(type == MemoryType.PROCEDURAL ? RUNBOOK : DISCOVERY);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
