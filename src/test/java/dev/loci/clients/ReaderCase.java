package dev.loci.clients;

import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.model.ClientId;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What the tests of readers ask of a store. */
abstract class ReaderCase extends UserTest {
    static final Path RECORDED = Path.of("src/test/resources/recorded-further").toAbsolutePath();

    JsonNode session(String id) {
        return loci.json("show", id).path("session");
    }

    /** Of all sessions after a sync, the oldest first. */
    List<String> allMessages() {
        loci.json("sync");
        return texts(loci.sessions(), "id").reversed().stream()
                .flatMap(id -> loci.messages(id).stream())
                .toList();
    }

    /** Input, cached and output, of all sessions. */
    String tokens() {
        JsonNode tokens = loci.json("stats", "--all-projects").path("total").path("tokens");
        return "%s %s %s".formatted(tokens.path("input"), tokens.path("cached"), tokens.path("output"));
    }

    /** The commands, each with its exit code and commit, and the edits' paths. */
    List<String> work(String id) {
        return tools(id)
                .valueStream()
                .filter(tool -> tool.has("command") || tool.has("files"))
                .map(tool -> tool.has("files")
                        ? tool.path("files").toString()
                        : "%s %s %s"
                                .formatted(
                                        tool.path("command").asString(),
                                        tool.path("exit_code"),
                                        tool.path("commit").asString(""))
                                .strip())
                .toList();
    }

    /** Of doctor's warnings, those about formats. */
    List<String> formatWarnings() {
        return texts(loci.json("doctor").path("warnings"), "problem").stream()
                .filter(warning -> warning.startsWith("Some transcripts") || warning.contains("does not read"))
                .toList();
    }

    void approve(ClientId client, String home) throws IOException {
        new Consent(sandbox.home(), new Publisher())
                .approve(Approval.withHistory(client, sandbox.userHome().resolve(home)));
    }

    Path execute(String database, String script) throws IOException, SQLException {
        Path file = sandbox.userHome().resolve(database);
        Files.createDirectories(file.getParent());
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("PRAGMA synchronous = OFF;" + script);
        }
        return file;
    }

    /** Puts a recorded home's files into the user's. */
    void replay(String recording) throws IOException {
        for (Path file : filesUnder(RECORDED.resolve(recording))) {
            sandbox.write(RECORDED.resolve(recording).relativize(file).toString(), Files.readString(file));
        }
    }
}
