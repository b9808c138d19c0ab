package dev.loci.clients.opencode;

import dev.loci.clients.Fields;
import dev.loci.disk.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One session as the lines that are kept of it. */
final class SessionLines {
    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();

    /** The title and the time of the last change are left out, so that a session that goes on only adds lines. */
    SessionLines(ObjectNode session) {
        add(Json.MAPPER.createObjectNode().set("info", session.deepCopy().retain("id", "parentID", "directory")));
    }

    /** What is no JSON object is kept as text, and the reader reports it. */
    static ObjectNode parse(String data) {
        return Fields.nested(data.strip()) instanceof ObjectNode object
                ? object
                : Json.MAPPER.createObjectNode().put("unparsed", data);
    }

    void message(JsonNode info, List<JsonNode> parts) {
        ObjectNode line = Json.MAPPER.createObjectNode().set("info", info);
        line.putArray("parts").addAll(parts);
        add(line);
    }

    InputStream open() {
        return new ByteArrayInputStream(lines.toByteArray());
    }

    private void add(JsonNode line) {
        lines.writeBytes(Json.MAPPER.writeValueAsBytes(line));
        lines.write('\n');
    }
}
