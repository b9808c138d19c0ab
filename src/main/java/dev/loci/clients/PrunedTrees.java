package dev.loci.clients;

import java.io.Writer;
import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Parses a record into a tree of bounded size, passing over the fields that no reader needs without decoding them. */
final class PrunedTrees {
    static final int LONGEST_TEXT = 8_000_000;
    private static final int DEEPEST_NESTING = 500;
    private static final int MOST_VALUES = 200_000;

    static final String PAST_LIMITS = "past the limits (nesting deeper than " + DEEPEST_NESTING
            + " levels, or a name or number of absurd length)";
    static final String SHORTENED =
            "read only in part (the limits are 8,000,000 characters of text and 200,000 values)";

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST_NESTING)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    record Tree(JsonNode json, int until, boolean shortened) {}

    private final Set<String> unreadFields;
    private int valuesLeft;
    private int textLeft;
    private boolean longLine;

    PrunedTrees(Set<String> unreadFields) {
        this.unreadFields = unreadFields;
    }

    /** The object that starts at {@code from}. */
    Tree read(byte[] bytes, int from, int until) {
        valuesLeft = MOST_VALUES;
        textLeft = LONGEST_TEXT;
        longLine = until - from > LONGEST_TEXT;
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes, from, until - from)) {
            JsonNode json = value(parser, parser.nextToken());
            return new Tree(
                    json, from + (int) parser.currentLocation().getByteOffset(), valuesLeft < 0 || textLeft < 0);
        }
    }

    private JsonNode value(JsonParser parser, JsonToken token) {
        valuesLeft--;
        return switch (token) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> array(parser);
            case VALUE_STRING -> NODES.stringNode(longLine ? boundedText(parser) : parser.getString());
            case VALUE_NUMBER_INT ->
                parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                        ? NODES.nullNode()
                        : NODES.numberNode(parser.getLongValue());
            case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(token == JsonToken.VALUE_TRUE);
            default -> NODES.nullNode();
        };
    }

    private JsonNode object(JsonParser parser) {
        ObjectNode object = NODES.objectNode();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken token = parser.nextToken();
            boolean base64 = token == JsonToken.VALUE_STRING && name.equals("data");
            // The record's own fields, such as its id and time, are worth reading even after a huge value.
            if (base64 || unreadFields.contains(name) || (valuesLeft < 0 && object.size() > 64)) {
                parser.skipChildren();
            } else {
                object.set(name, value(parser, token));
            }
        }
        return object;
    }

    private JsonNode array(JsonParser parser) {
        ArrayNode array = NODES.arrayNode();
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            if (valuesLeft < 0) {
                parser.skipChildren();
            } else {
                array.add(value(parser, token));
            }
        }
        return array;
    }

    private String boundedText(JsonParser parser) {
        var text = new StringBuilder();
        int room = Math.max(textLeft, 1_000);
        long length = parser.readString(new Writer() {
            @Override
            public void write(char[] characters, int offset, int count) {
                text.append(characters, offset, Math.min(count, room - text.length()));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        });
        textLeft -= (int) length;
        return text.toString();
    }
}
