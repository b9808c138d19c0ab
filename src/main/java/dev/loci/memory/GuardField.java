package dev.loci.memory;

import dev.loci.memory.mif.Keys;
import dev.loci.model.Guard;
import dev.loci.redact.Redactor;
import dev.loci.yaml.Trees;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A {@link Guard} as {@code extensions.loci.guard} holds it. */
public final class GuardField {
    private static final String KEY = "guard";

    private GuardField() {}

    /** One text counts as a list of one, and any action but {@code ask} as {@code stop}. */
    public static Optional<Guard> read(JsonNode front) {
        JsonNode field = Keys.loci(front).path(KEY);
        var guard = new Guard(
                Trees.texts(field.path("commands")),
                Trees.texts(field.path("paths")),
                Trees.text(field.path("action")).equalsIgnoreCase("ask") ? Guard.Action.ASK : Guard.Action.STOP);
        return guard.commands().isEmpty() && guard.paths().isEmpty() ? Optional.empty() : Optional.of(guard);
    }

    /** Null removes it. */
    public static void write(ObjectNode front, @Nullable Guard guard) {
        if (guard != null) {
            ObjectNode field = Keys.editLoci(front).putObject(KEY);
            field.set(
                    "commands",
                    Trees.array(guard.commands().stream().map(Redactor::redact).toList()));
            field.set(
                    "paths",
                    Trees.array(guard.paths().stream().map(Redactor::redact).toList()));
            field.put("action", guard.action().toString());
        } else if (Keys.loci(front).has(KEY)) {
            Keys.editLoci(front).remove(KEY);
        }
    }
}
