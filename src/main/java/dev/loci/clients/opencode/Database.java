package dev.loci.clients.opencode;

import dev.loci.clients.Bundle;
import dev.loci.clients.Fields;
import dev.loci.disk.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.sqlite.SQLiteConfig;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** OpenCode's SQLite database, opened read-only. Only its sessions, messages and parts are read: it holds credentials too. */
record Database(Path path) implements Bundle {
    private static final int BUSY_MILLIS = 5_000;
    private static final String SESSIONS = """
            SELECT s.id, s.parent_id, s.directory, s.title,
                   max(s.time_updated, m.updated, coalesce(p.updated, 0)), m.bytes + coalesce(p.bytes, 0)
            FROM session s
            JOIN (SELECT session_id, max(time_updated) updated, sum(octet_length(data)) bytes
                  FROM message GROUP BY session_id) m ON m.session_id = s.id
            LEFT JOIN (SELECT session_id, max(time_updated) updated, sum(octet_length(data)) bytes
                       FROM part GROUP BY session_id) p ON p.session_id = s.id
            ORDER BY s.id""";
    private static final String MESSAGES =
            "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id";
    private static final String PARTS = "SELECT id, data FROM part WHERE message_id = ? ORDER BY id";

    @Override
    public List<Extract> extracts() throws IOException {
        try (Connection database = connect();
                PreparedStatement query = database.prepareStatement(SESSIONS);
                ResultSet rows = query.executeQuery()) {
            List<Extract> extracts = new ArrayList<>();
            while (rows.next()) {
                ObjectNode session = Json.MAPPER
                        .createObjectNode()
                        .put("id", rows.getString(1))
                        .put("parentID", rows.getString(2))
                        .put("directory", rows.getString(3))
                        .put("title", rows.getString(4));
                extracts.add(new Extract(
                        OpenCodeClient.origin(session, ".jsonl"),
                        rows.getLong(6),
                        Instant.ofEpochMilli(rows.getLong(5)),
                        () -> read(session)));
            }
            return extracts;
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    private InputStream read(ObjectNode session) throws IOException {
        String id = Fields.text(session, "id");
        var lines = new SessionLines(session);
        try (Connection database = connect();
                PreparedStatement messages = database.prepareStatement(MESSAGES);
                PreparedStatement parts = database.prepareStatement(PARTS)) {
            // One transaction, so that the parts are of the same moment as their messages.
            database.setAutoCommit(false);
            for (ObjectNode message : rows(messages, id)) {
                lines.message(
                        message.put("sessionID", id), List.<JsonNode>copyOf(rows(parts, Fields.text(message, "id"))));
            }
            return lines.open();
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    /** Each row's JSON with its id. Data that is no JSON object is kept as text. */
    private static List<ObjectNode> rows(PreparedStatement query, String owner) throws SQLException {
        query.setString(1, owner);
        List<ObjectNode> objects = new ArrayList<>();
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                objects.add(SessionLines.parse(Objects.toString(rows.getString(2), ""))
                        .put("id", rows.getString(1)));
            }
        }
        return objects;
    }

    /** Without a log nobody has the database open, and even a reader would leave a log and its index beside it. */
    private Connection connect() throws SQLException {
        var config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout(BUSY_MILLIS);
        boolean inUse = Files.exists(Path.of(path + OpenCodeClient.LOG)) || Files.exists(Path.of(path + "-journal"));
        return config.createConnection("jdbc:sqlite:" + path.toUri() + (inUse ? "?mode=ro" : "?immutable=1"));
    }

    private IOException unreadable(SQLException cause) {
        return new IOException(path + " cannot be read as OpenCode's database: " + cause.getMessage(), cause);
    }
}
