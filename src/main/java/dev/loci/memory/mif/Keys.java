package dev.loci.memory.mif;

import dev.loci.yaml.Trees;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Front-matter keys, which come in camelCase and in snake_case. */
public final class Keys {
    private Keys() {}

    /** The mapping under {@code extensions.loci}, for reading. */
    public static JsonNode loci(JsonNode front) {
        return front.path("extensions").path("loci");
    }

    /** The mapping under {@code extensions.loci}, made if there is none. */
    public static ObjectNode editLoci(ObjectNode front) {
        return Trees.child(Trees.child(front, spelling(front, "extensions")), "loci");
    }

    /** The key as this mapping spells it; if it lacks it, as the mapping would. */
    public static String spelling(JsonNode mapping, String camel) {
        if (mapping.has(camel)) {
            return camel;
        }
        return mapping.propertyNames().stream()
                .filter(key -> fold(key).equals(fold(camel)))
                .findFirst()
                .orElseGet(() -> isSnakeCase(mapping) ? separated(camel, "_") : camel);
    }

    /** Sets a value under the mapping's own spelling of the key. */
    public static void put(ObjectNode mapping, String camel, String value) {
        mapping.put(spelling(mapping, camel), value);
    }

    public static boolean isSnakeCase(JsonNode mapping) {
        return mapping.propertyNames().stream().anyMatch(key -> key.contains("_") && !key.equals("code_refs"));
    }

    /** Lower-case words with the separator between them: {@code RelatesTo} gives {@code relates-to}. */
    public static String separated(String name, String separator) {
        return name.strip()
                .replaceAll("(?<=[a-z0-9])(?=[A-Z])|[-_ ]+", separator)
                .toLowerCase(Locale.ROOT);
    }

    /** A copy in which the known keys have their own spelling. Where two spellings meet, the other stays as it is. */
    public static ObjectNode respelled(JsonNode mapping, List<String> known) {
        ObjectNode result = Trees.object();
        for (var field : mapping.properties()) {
            String key = field.getKey();
            if (!known.contains(key)) {
                String folded = fold(key);
                key = known.stream()
                        .filter(name -> name.equalsIgnoreCase(folded) && !mapping.has(name) && !result.has(name))
                        .findFirst()
                        .orElse(key);
            }
            result.set(key, field.getValue());
        }
        return result;
    }

    private static String fold(String key) {
        return key.replace("prov:", "")
                .replace("dc:", "")
                .replace("_", "")
                .replace("-", "")
                .replace(" ", "")
                .toLowerCase(Locale.ROOT);
    }
}
