package dev.loci.clients;

import dev.loci.disk.Json;
import dev.loci.model.ClientId;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.sqlite.SQLiteConfig;
import tools.jackson.databind.node.ObjectNode;

/** A client's SQLite database, opened read-only. All that is read through it is of one moment. */
public final class ClientDatabase implements Closeable {
    /** The ending of the log's name. A change goes there first, and may stay there for long. */
    public static final String LOG = "-wal";

    private static final int BUSY_MILLIS = 5_000;
    private static final int ROWS_LOOKED_AT = 20;
    private static final Pattern CONVERSATIONS = Pattern.compile("(?i)\\w*(?:" + Speech.STORE_WORDS + ")\\w*");

    private final Path path;
    private final ClientId client;
    private final Connection connection;

    /** Without a log nobody has the database open, and even a reader would leave a log and its index beside it. */
    public ClientDatabase(Path path, ClientId client) throws IOException {
        this.path = path;
        this.client = client;
        var config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout(BUSY_MILLIS);
        boolean inUse = Files.exists(Path.of(path + LOG)) || Files.exists(Path.of(path + "-journal"));
        try {
            connection = config.createConnection("jdbc:sqlite:" + path.toUri() + (inUse ? "?mode=ro" : "?immutable=1"));
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    /** Opens a stream that reads from the database as it goes. */
    @FunctionalInterface
    public interface Streaming {
        InputStream open(ClientDatabase database) throws IOException;
    }

    /** The stream closes the database. */
    public static InputStream stream(Path path, ClientId client, Streaming streaming) throws IOException {
        var database = new ClientDatabase(path, client);
        try {
            return streaming.open(database);
        } catch (IOException | RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /** The database that this file is, or is the log of. */
    public static Path withoutLog(Path file) {
        String name = FilePlace.nameAbove(file, 0);
        return name.endsWith(LOG) ? file.resolveSibling(name.substring(0, name.length() - LOG.length())) : file;
    }

    /** A row's JSON. What is no JSON object is kept as text, and the reader reports it. */
    public static ObjectNode object(String data) {
        return Fields.nested(data.strip()) instanceof ObjectNode object
                ? object
                : Json.MAPPER.createObjectNode().put("unparsed", data);
    }

    /** Each column as text; NULL is empty. */
    public List<List<String>> rows(String sql, String... parameters) throws IOException {
        try (PreparedStatement query = connection.prepareStatement(sql)) {
            for (int at = 0; at < parameters.length; at++) {
                query.setString(at + 1, parameters[at]);
            }
            List<List<String>> all = new ArrayList<>();
            try (ResultSet rows = query.executeQuery()) {
                int columns = rows.getMetaData().getColumnCount();
                while (rows.next()) {
                    List<String> row = new ArrayList<>(columns);
                    for (int column = 1; column <= columns; column++) {
                        row.add(Objects.toString(rows.getString(column), ""));
                    }
                    all.add(row);
                }
            }
            return all;
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    public List<String> tables() throws IOException {
        return rows("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name").stream()
                .map(List::getFirst)
                .toList();
    }

    /** The other tables that are named as if they held conversations, and in which something may be said. */
    public List<String> tablesWithSpeech(Set<String> known) throws IOException {
        List<String> found = new ArrayList<>();
        for (String table : tables()) {
            if (!known.contains(table)
                    && CONVERSATIONS.matcher(table).matches()
                    && rows("SELECT * FROM \"" + table + "\" LIMIT " + ROWS_LOOKED_AT).stream()
                            .flatMap(List::stream)
                            .anyMatch(Speech::mayBeIn)) {
                found.add("the table " + table);
            }
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    private IOException unreadable(SQLException cause) {
        return new IOException(
                "%s cannot be read as %s's database: %s".formatted(path, client.title(), cause.getMessage()), cause);
    }
}
