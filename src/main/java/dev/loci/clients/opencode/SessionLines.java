package dev.loci.clients.opencode;

import dev.loci.disk.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The lines that are kept of a session. */
final class SessionLines {
    private SessionLines() {}

    /** The title and the time of the last change are left out, so that a session that goes on only adds lines. */
    static JsonNode header(ObjectNode session) {
        return Json.MAPPER.createObjectNode().set("info", session.deepCopy().retain("id", "parentID", "directory"));
    }

    static JsonNode message(JsonNode info, List<? extends JsonNode> parts) {
        ObjectNode line = Json.MAPPER.createObjectNode().set("info", info);
        line.putArray("parts").addAll(parts);
        return line;
    }
}
