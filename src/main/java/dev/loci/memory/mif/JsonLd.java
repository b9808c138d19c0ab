package dev.loci.memory.mif;

import dev.loci.yaml.Trees;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** MIF's JSON-LD form of a memory. Unlike MIF's own converter, it keeps keys that it does not know. */
public final class JsonLd {
    private static final String CONTEXT = "https://mif-spec.dev/schema/context.jsonld";

    private JsonLd() {}

    /** The JSON-LD of a file in the current dialect. */
    public static ObjectNode project(MifFile file) {
        ObjectNode front = file.front().deepCopy();
        ObjectNode json = Trees.object()
                .put("@context", CONTEXT)
                .put("@type", "Concept")
                .put("@id", Ids.URN + Trees.text(front.remove("id")))
                .set("conceptType", front.remove("type"));
        if (front.has("content")) {
            Trees.child(Keys.editLoci(front), "original").set("content", front.remove("content"));
        }
        json.setAll(front);
        json.putIfAbsent("timestamp", front.path(front.has("modified") ? "modified" : "created"));
        if (front.has("summary")) {
            json.putIfAbsent("description", front.path("summary"));
        }
        String content = file.body().isEmpty() ? Trees.text(front.path("title")) : file.body();
        return json.put("content", MirroredLinks.addedTo(content, front).stripTrailing());
    }

    public static boolean isMemory(JsonNode json) {
        return json.has("@id")
                && Trees.texts(json.path("@type")).stream()
                        .anyMatch(type -> type.equals("Concept") || type.equals("Memory"));
    }

    /** The memories in a JSON value: itself, a list, a graph or a corpus. */
    public static List<JsonNode> memoriesIn(JsonNode json) {
        JsonNode many = json.has("records") ? json.path("records") : json.has("@graph") ? json.path("@graph") : json;
        return Trees.items(many).stream()
                .map(item -> item.has("payload") ? item.path("payload") : item)
                .filter(JsonLd::isMemory)
                .toList();
    }

    public static MifFile toFile(JsonNode json) {
        ObjectNode front = Trees.object();
        for (var field : json.properties()) {
            String key = field.getKey();
            JsonNode value = field.getValue();
            boolean derived =
                    (key.equals("timestamp") && value.equals(json.path(json.has("modified") ? "modified" : "created")))
                            || (key.equals("description") && value.equals(json.path("summary")));
            boolean isType = (key.equals("conceptType") || key.equals("memoryType")) && !json.has("type");
            if (!derived && !key.equals("content")) {
                front.set(key.equals("@id") ? "id" : isType ? "type" : key, value);
            }
        }
        return MifFile.of(
                front, json.path("content").isString() ? json.path("content").asString() : "");
    }
}
