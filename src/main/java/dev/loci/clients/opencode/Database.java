package dev.loci.clients.opencode;

import dev.loci.clients.Bundle;
import dev.loci.clients.ClientDatabase;
import dev.loci.clients.Fields;
import dev.loci.clients.LineStream;
import dev.loci.disk.Json;
import dev.loci.model.ClientId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.core.io.NumberInput;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * OpenCode's database. Only its sessions, messages and parts are read: it holds credentials too.
 *
 * <p>Version 2 copies the sessions of version 1 to tables of its own, and either may go on writing to theirs. Both are kept, and
 * the entries' keys show a message once.
 */
record Database(Path path) implements Bundle {
    /** With the queues of prompts that have yet to become messages. */
    private static final Set<String> KNOWN_TABLES = Set.of(
            "message",
            "session",
            "session_context_epoch",
            "session_entry",
            "session_inbox",
            "session_input",
            "session_message",
            "session_part",
            "session_pending",
            "session_share",
            "session_v2");

    /**
     * The tables of one version.
     *
     * @param parts empty where there is none
     */
    private record Tables(String sessions, String messages, String parts) {
        boolean areFirst() {
            return messages.equals("message");
        }

        String listing() {
            String sizes = "SELECT session_id, time_updated, octet_length(data) bytes FROM ";
            return """
                    SELECT s.id, s.parent_id, s.directory, s.title, max(s.time_updated, max(r.time_updated)), sum(r.bytes)
                    FROM %s s JOIN (%s) r ON r.session_id = s.id GROUP BY s.id ORDER BY s.id""".formatted(sessions, sizes + messages + (parts.isEmpty() ? "" : " UNION ALL " + sizes + parts));
        }
    }

    @Override
    public List<Extract> extracts() throws IOException {
        try (var database = new ClientDatabase(path, ClientId.OPENCODE)) {
            List<Extract> extracts = new ArrayList<>();
            for (Tables tables : versions(database.tables())) {
                for (List<String> row : database.rows(tables.listing())) {
                    ObjectNode session = Json.MAPPER
                            .createObjectNode()
                            .put("id", row.get(0))
                            .put("parentID", row.get(1).isEmpty() ? null : row.get(1))
                            .put("directory", row.get(2))
                            .put("title", row.get(3));
                    extracts.add(new Extract(
                            OpenCodeClient.origin(session, tables.areFirst() ? ".jsonl" : ".v2.jsonl"),
                            NumberInput.parseAsLong(row.get(5), 0),
                            Instant.ofEpochMilli(NumberInput.parseAsLong(row.get(4), 0)),
                            () -> ClientDatabase.stream(
                                    path, ClientId.OPENCODE, opened -> read(opened, tables, session))));
                }
            }
            return extracts;
        }
    }

    @Override
    public List<String> unreadParts() throws IOException {
        try (var database = new ClientDatabase(path, ClientId.OPENCODE)) {
            List<String> unread = new ArrayList<>(database.tablesWithSpeech(KNOWN_TABLES));
            for (Tables tables : versions(database.tables())) {
                // Version 1 leaves its messages behind when version 2 deletes a session.
                if (!tables.areFirst()
                        && !database.rows("SELECT 1 FROM %s WHERE session_id NOT IN (SELECT id FROM %s) LIMIT 1"
                                        .formatted(tables.messages(), tables.sessions()))
                                .isEmpty()) {
                    unread.add("messages of unknown sessions");
                }
            }
            return unread;
        }
    }

    /** Some upgrades renamed the table of sessions, and others made a second. */
    private static List<Tables> versions(List<String> tables) {
        List<Tables> versions = new ArrayList<>();
        if (tables.contains("message")) {
            versions.add(new Tables(tables.contains("session") ? "session" : "session_v2", "message", "part"));
        }
        if (tables.containsAll(List.of("session_v2", "session_message"))) {
            versions.add(
                    new Tables("session_v2", "session_message", tables.contains("session_part") ? "session_part" : ""));
        }
        return versions;
    }

    private static InputStream read(ClientDatabase database, Tables tables, ObjectNode session) throws IOException {
        String id = Fields.text(session, "id");
        List<List<String>> messages = database.rows(
                "SELECT id FROM %s WHERE session_id = ? ORDER BY %s"
                        .formatted(tables.messages(), tables.areFirst() ? "time_created, id" : "seq"),
                id);
        return new LineStream<>(
                SessionLines.header(session),
                messages,
                row -> tables.areFirst()
                        ? first(database, id, row.getFirst())
                        : second(database, tables, id, row.getFirst()),
                database);
    }

    private static JsonNode first(ClientDatabase database, String session, String id) throws IOException {
        return SessionLines.message(
                objects(database, "SELECT data, id FROM message WHERE id = ?", id, "id")
                        .getFirst()
                        .put("sessionID", session),
                objects(database, "SELECT data, id FROM part WHERE message_id = ? ORDER BY id", id, "id"));
    }

    /** A reply's content is in rows of its own while it is being written. */
    private static JsonNode second(ClientDatabase database, Tables tables, String session, String id)
            throws IOException {
        return SessionLines.message(
                objects(database, "SELECT data, type FROM session_message WHERE id = ?", id, "type")
                        .getFirst()
                        .put("id", id)
                        .put("sessionID", session),
                tables.parts().isEmpty()
                        ? List.of()
                        : objects(
                                database,
                                "SELECT data, type FROM session_part WHERE message_id = ? ORDER BY ordinal",
                                id,
                                "type"));
    }

    /** Each row's JSON, with its second column in that field. */
    private static List<ObjectNode> objects(ClientDatabase database, String query, String id, String field)
            throws IOException {
        return database.rows(query, id).stream()
                .map(row -> ClientDatabase.object(row.get(0)).put(field, row.get(1)))
                .toList();
    }
}
