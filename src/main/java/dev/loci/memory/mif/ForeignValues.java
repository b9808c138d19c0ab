package dev.loci.memory.mif;

import dev.loci.yaml.Trees;
import java.util.List;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Values that the current MIF schema has no place for. They are kept under {@code extensions.loci.original}. */
final class ForeignValues {
    private final ObjectNode kept = Trees.object();

    void keep(String path, JsonNode value) {
        kept.set(path, value);
    }

    /** Moves every key but the allowed ones out of a mapping that the schema closes. */
    void close(String path, ObjectNode mapping, List<String> allowed) {
        for (String key : List.copyOf(mapping.propertyNames())) {
            if (!allowed.contains(key)) {
                keep(path + "." + key, mapping.remove(key));
            }
        }
    }

    /** Moves a value out unless it passes. An empty one is simply dropped. */
    void require(String path, ObjectNode mapping, String key, Predicate<JsonNode> passes) {
        JsonNode value = mapping.path(key);
        if (Trees.isAbsent(value)) {
            mapping.remove(key);
        } else if (!passes.test(value)) {
            keep(path.isEmpty() ? key : path + "." + key, mapping.remove(key));
        }
    }

    /** Makes text of values that YAML took for numbers, and moves out what is no single value. */
    void requireText(String path, ObjectNode mapping, String... keys) {
        for (String key : keys) {
            require(path, mapping, key, JsonNode::isValueNode);
            if (mapping.has(key)) {
                mapping.put(key, mapping.path(key).asString());
            }
        }
    }

    void addTo(ObjectNode front) {
        if (!kept.isEmpty()) {
            Trees.child(Keys.editLoci(front), "original").setAll(kept);
        }
    }
}
