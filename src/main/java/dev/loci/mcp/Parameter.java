package dev.loci.mcp;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One argument that a tool takes. Both its schema and its check come from here.
 *
 * @param description empty where the name says it all, since every word costs the agent tokens
 * @param choices empty if any value will do
 */
record Parameter(String name, Type type, boolean required, String description, List<String> choices) {
    static final Parameter PROJECT = text("project", "Name or folder; default this one, * for all");
    static final Parameter ONE_PROJECT = text(PROJECT.name(), "");

    enum Type {
        TEXT,
        COUNT
    }

    static Parameter text(String name, String description) {
        return new Parameter(name, Type.TEXT, false, description, List.of());
    }

    static Parameter requiredText(String name, String description) {
        return new Parameter(name, Type.TEXT, true, description, List.of());
    }

    static Parameter count(String name, String description) {
        return new Parameter(name, Type.COUNT, false, description, List.of());
    }

    static Parameter choice(String name, List<?> choices) {
        return new Parameter(
                name,
                Type.TEXT,
                false,
                "",
                choices.stream().map(Object::toString).toList());
    }

    Map<String, Object> schema() {
        var schema = new LinkedHashMap<String, Object>();
        schema.put("type", type == Type.COUNT ? "integer" : "string");
        if (!choices.isEmpty()) {
            schema.put("enum", choices);
        }
        if (!description.isEmpty()) {
            schema.put("description", description);
        }
        return schema;
    }
}
