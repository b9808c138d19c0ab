package dev.loci.yaml;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Looking into the trees that YAML and JSON files are read as. */
public final class Trees {
    private Trees() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static boolean isAbsent(JsonNode node) {
        return node.isMissingNode() || node.isNull();
    }

    /** A single value as text without surrounding space; empty for anything else. */
    public static String text(JsonNode node) {
        return node.isValueNode() && !isAbsent(node) ? node.asString().strip() : "";
    }

    /** A list's items. People write one item without the list around it. */
    public static List<JsonNode> items(JsonNode node) {
        return node.isArray() ? List.copyOf(node.values()) : isAbsent(node) ? List.of() : List.of(node);
    }

    public static boolean isYes(JsonNode value) {
        return List.of("true", "yes", "on").contains(text(value).toLowerCase(Locale.ROOT));
    }

    public static List<String> texts(JsonNode node) {
        return items(node).stream()
                .map(Trees::text)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    public static ArrayNode array(Collection<String> texts) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        texts.forEach(array::add);
        return array;
    }

    /** The mapping under a key, made if there is none. */
    public static ObjectNode child(ObjectNode parent, String key) {
        return parent.get(key) instanceof ObjectNode child ? child : parent.putObject(key);
    }

    /** The list under a key, made if there is none. A lone value becomes its first item. */
    public static ArrayNode list(ObjectNode parent, String key) {
        List<JsonNode> items = items(parent.path(key));
        return parent.putArray(key).addAll(items);
    }

    /** Equality that does not care how a number is stored. */
    public static boolean same(JsonNode left, JsonNode right) {
        return left.equals(
                (a, b) -> a.isNumber() && b.isNumber()
                        ? a.decimalValue().compareTo(b.decimalValue())
                        : a.equals(b) ? 0 : 1,
                right);
    }

    /** A copy with every string changed. The function is given the string's key too. */
    public static JsonNode mapStrings(String key, JsonNode node, BiFunction<String, String, String> change) {
        if (node.isObject()) {
            ObjectNode copy = object();
            node.properties()
                    .forEach(field -> copy.set(field.getKey(), mapStrings(field.getKey(), field.getValue(), change)));
            return copy;
        }
        if (node.isArray()) {
            ArrayNode copy = JsonNodeFactory.instance.arrayNode();
            node.forEach(item -> copy.add(mapStrings(key, item, change)));
            return copy;
        }
        return node.isString() ? JsonNodeFactory.instance.stringNode(change.apply(key, node.asString())) : node;
    }
}
