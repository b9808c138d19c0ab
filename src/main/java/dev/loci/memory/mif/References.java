package dev.loci.memory.mif;

import dev.loci.text.Words;
import dev.loci.time.Times;
import dev.loci.yaml.Trees;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The current form of what a memory points at: other memories and outside sources. */
public final class References {
    private static final List<String> RELATIONSHIP = List.of("type", "target", "strength", "metadata");
    private static final List<String> CITATION = List.of(
            "@type", "citationType", "citationRole", "title", "url", "author", "date", "accessed", "relevance", "note");
    private static final List<String> CITATION_TYPES = List.of(
            "article",
            "book",
            "paper",
            "website",
            "documentation",
            "repository",
            "video",
            "podcast",
            "specification",
            "dataset",
            "tool",
            "other");
    private static final List<String> CITATION_ROLES = List.of(
            "supports",
            "refutes",
            "background",
            "methodology",
            "contradicts",
            "extends",
            "derived",
            "source",
            "example",
            "review");
    private static final Map<String, String> MNEMONIC_TYPES =
            Map.of("blog", "article", "github", "repository", "stackoverflow", "website");

    private References() {}

    /** A relationship's name in MIF's spelling. */
    public static String relationName(String written) {
        return Arrays.stream(written.split(":", 2))
                .map(part -> Words.slug(Keys.separated(part, "-")))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(":"));
    }

    public static boolean isUrl(String text) {
        try {
            return new URI(text).isAbsolute();
        } catch (URISyntaxException e) {
            return false;
        }
    }

    /** A relationship of any dialect in the current form, or nothing if it lacks a type or a target. */
    public static Optional<ObjectNode> relationship(JsonNode written) {
        ObjectNode fields =
                Keys.respelled(written, List.of("type", "relationshipType", "target", "strength", "metadata"));
        JsonNode reference = fields.path("target");
        String target = Trees.text(reference.isObject() ? reference.path("@id") : reference)
                .replaceAll("^\\[\\[|]]$", "");
        String type = relationName(Trees.text(fields.path(fields.has("type") ? "type" : "relationshipType")));
        if (type.isEmpty() || target.isEmpty()) {
            return Optional.empty();
        }
        fields.remove(List.of("@type", "relationshipType"));
        ObjectNode current =
                Trees.object().put("type", type).put("target", Ids.isUuid(target) ? Ids.URN + target : target);
        for (var field : fields.properties()) {
            String key = field.getKey();
            if (key.equals("strength") && isFraction(field.getValue())) {
                current.set(key, field.getValue());
            } else if (key.equals("metadata") && field.getValue() instanceof ObjectNode metadata) {
                Trees.child(current, key).setAll(metadata);
            } else if (RELATIONSHIP.indexOf(key) > 1 || !RELATIONSHIP.contains(key)) {
                Trees.child(current, "metadata").set(key, field.getValue());
            }
        }
        return Optional.of(current);
    }

    static void modernise(ObjectNode front, ForeignValues leftovers) {
        each(front, "relationships", leftovers, (_, written) -> relationship(written));
        each(front, "citations", leftovers, (path, written) -> citation(path, written, leftovers));
    }

    private static void each(
            ObjectNode front,
            String key,
            ForeignValues leftovers,
            BiFunction<String, JsonNode, Optional<ObjectNode>> convert) {
        List<JsonNode> items = Trees.items(front.path(key));
        if (Trees.isAbsent(front.path(key))) {
            front.remove(key);
            return;
        }
        ArrayNode converted = front.putArray(key);
        for (int at = 0; at < items.size(); at++) {
            String path = key + "." + at;
            JsonNode item = items.get(at);
            convert.apply(path, item).ifPresentOrElse(converted::add, () -> leftovers.keep(path, item));
        }
    }

    private static Optional<ObjectNode> citation(String path, JsonNode written, ForeignValues leftovers) {
        ObjectNode fields = written.isString() ? Trees.object().set("url", written) : Keys.respelled(written, CITATION);
        String url = Trees.text(fields.path("url"));
        if (!isUrl(url)) {
            return Optional.empty();
        }
        fields.remove("@type");
        ObjectNode citation = Trees.object().put("@type", "Citation");
        citation.put("citationType", choice(path, fields, "citationType", "type", CITATION_TYPES, "other", leftovers));
        citation.put(
                "citationRole", choice(path, fields, "citationRole", "role", CITATION_ROLES, "background", leftovers));
        citation.setAll(fields);
        leftovers.requireText(path, citation, "title", "note");
        if (Trees.text(citation.path("title")).isEmpty()) {
            citation.put("title", url);
        }
        for (String key : List.of("date", "accessed")) {
            Optional<String> day = Times.instant(Trees.text(citation.path(key)))
                    .map(time -> Times.day(time).toString());
            leftovers.require(path, citation, key, value -> day.equals(Optional.of(Trees.text(value))));
            day.ifPresent(text -> citation.put(key, text));
        }
        leftovers.require(path, citation, "relevance", References::isFraction);
        leftovers.require(path, citation, "note", note -> note.asString().length() <= 1000);
        leftovers.require(
                path,
                citation,
                "author",
                author -> author.isString() || Trees.items(author).stream().allMatch(one -> one.has("entity")));
        leftovers.close(path, citation, CITATION);
        return Optional.of(citation);
    }

    private static String choice(
            String path,
            ObjectNode fields,
            String key,
            String oldKey,
            List<String> allowed,
            String fallback,
            ForeignValues leftovers) {
        String used = fields.has(key) ? key : oldKey;
        JsonNode value = fields.path(used);
        fields.remove(used);
        String text = Trees.text(value);
        if (allowed.contains(text) || text.matches("[a-zA-Z][a-zA-Z0-9]*:[a-zA-Z][a-zA-Z0-9-]*")) {
            return text;
        }
        if (!Trees.isAbsent(value)) {
            leftovers.keep(path + "." + used, value);
        }
        return oldKey.equals("type") ? MNEMONIC_TYPES.getOrDefault(text, fallback) : fallback;
    }

    private static boolean isFraction(JsonNode value) {
        return value.isNumber() && value.doubleValue() >= 0 && value.doubleValue() <= 1;
    }
}
