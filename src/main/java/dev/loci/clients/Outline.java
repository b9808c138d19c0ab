package dev.loci.clients;

import dev.loci.disk.Json;
import dev.loci.text.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Enough of a JSON document to tell whose it is: its top levels, and of each list the first element. */
public final class Outline {
    private static final int LEVELS = 3;
    private static final int MOST_FIELDS = 100;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Outline() {}

    /** As far as the file is JSON; missing if it does not begin as such. */
    static JsonNode of(Path file) throws IOException {
        ArrayNode holder = NODES.arrayNode();
        try (InputStream in = Files.newInputStream(file);
                Reader text = Decoding.reader(in);
                JsonParser parser = Json.MAPPER.createParser(text)) {
            if (parser.nextToken() != null) {
                fill(holder.addObject(), "document", parser, LEVELS);
            }
        } catch (JacksonException e) {
            // A file that is being written is known by its start.
        }
        return holder.path(0).path("document");
    }

    /** A whole file that a client keeps beside its transcripts; missing if it cannot be read. */
    public static JsonNode companion(Path file) {
        try {
            if (!Files.isRegularFile(file) || Files.size(file) > Splitter.LONGEST_RECORD) {
                return NODES.missingNode();
            }
            try (InputStream in = Files.newInputStream(file);
                    Reader text = Decoding.reader(in)) {
                return Json.MAPPER.readTree(text);
            }
        } catch (IOException | JacksonException e) {
            return NODES.missingNode();
        }
    }

    /** Each value joins its parent before it is read, so that what came before a fault stays. */
    private static void fill(JsonNode parent, String name, JsonParser parser, int levels) {
        JsonNode value = switch (parser.currentToken()) {
            case START_OBJECT -> NODES.objectNode();
            case START_ARRAY -> NODES.arrayNode();
            case VALUE_STRING -> NODES.stringNode(parser.getString());
            default -> NODES.nullNode();
        };
        if (parent instanceof ObjectNode object) {
            object.set(name, value);
        } else if (parent instanceof ArrayNode array) {
            array.add(value);
        }
        if (levels == 0) {
            parser.skipChildren();
        } else if (value.isContainer()) {
            for (JsonToken token = parser.nextToken(); !token.isStructEnd(); token = parser.nextToken()) {
                if (token == JsonToken.PROPERTY_NAME) {
                    continue;
                }
                if (value.size() < (value.isArray() ? 1 : MOST_FIELDS)) {
                    fill(value, value.isArray() ? "" : parser.currentName(), parser, levels - 1);
                } else {
                    parser.skipChildren();
                }
            }
        }
    }
}
