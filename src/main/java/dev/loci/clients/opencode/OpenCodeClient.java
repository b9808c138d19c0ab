package dev.loci.clients.opencode;

import static dev.loci.clients.Fields.text;
import static dev.loci.clients.Fields.textOrNull;
import static dev.loci.clients.FilePlace.above;
import static dev.loci.clients.FilePlace.nameAbove;

import dev.loci.clients.Bundle;
import dev.loci.clients.DocumentClient;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.LineClient;
import dev.loci.clients.RecordReader;
import dev.loci.clients.Splitter;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * Recognises OpenCode's database, the folders that came before it, and its exports. Out of the first two a session is taken as
 * lines: {@code {"info": SESSION}}, and then each message as an export has it, {@code {"info": MESSAGE, "parts": […]}}.
 */
public final class OpenCodeClient implements LineClient, DocumentClient {
    static final String LOG = "-wal";
    private static final String DATABASE = "opencode.db";
    private static final String EXPORT = ".json";
    private static final Set<String> UNREAD = Set.of("diffs", "diagnostics", "filediff", "preview", "attachments");

    @Override
    public ClientId id() {
        return ClientId.OPENCODE;
    }

    /** The same on every platform. */
    @Override
    public Path home(Environment environment) {
        return environment
                .folder("XDG_DATA_HOME")
                .orElseGet(() -> environment.userHome().resolve(".local/share"))
                .resolve("opencode");
    }

    /** A change goes to the database's log first, and may stay there for long. */
    @Override
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve(DATABASE), home.resolve(DATABASE + LOG), home.resolve("storage/message"));
    }

    @Override
    public Optional<Bundle> bundle(Path file) {
        String name = nameAbove(file, 0);
        if (name.startsWith("opencode") && (name.endsWith(".db") || name.endsWith(".db" + LOG))) {
            return Optional.of(new Database(file.resolveSibling(name.substring(0, name.lastIndexOf(".db") + 3))));
        }
        return name.startsWith("msg") && above(file, 2).endsWith("storage/message")
                ? Optional.of(new MessageFolder(above(file, 1)))
                : Optional.empty();
    }

    @Override
    public boolean writes(JsonNode record) {
        return introduces(record)
                || (record.path("parts").isArray() && record.path("info").has("sessionID"));
    }

    @Override
    public boolean introduces(JsonNode record) {
        return !text(record.path("info"), "id").isEmpty() && record.path("info").has("directory");
    }

    @Override
    public FileOrigin identify(Path file, JsonNode record) {
        return origin(record.path("info"), ".jsonl");
    }

    @Override
    public Optional<FileOrigin> identifyDocument(Path file, JsonNode outline) {
        return introduces(outline) && outline.path("messages").isArray()
                ? Optional.of(origin(outline.path("info"), EXPORT))
                : Optional.empty();
    }

    @Override
    public Set<String> unreadFields() {
        return UNREAD;
    }

    /** A row changes until its message is complete. */
    @Override
    public boolean rewritesAtEveryTurn(FileId file) {
        return true;
    }

    @Override
    public Splitter newSplitter(FileId file) {
        return file.name().endsWith(EXPORT) ? Splitter.ofList("messages", UNREAD) : LineClient.super.newSplitter(file);
    }

    @Override
    public RecordReader newReader(FileId file) {
        return new OpenCodeReader(file.parent() != null);
    }

    /** From a session's info or, where the first line is lost, a message's. */
    static FileOrigin origin(JsonNode info, String extension) {
        boolean message = info.has("sessionID");
        String id = text(info, message ? "sessionID" : "id");
        String title = textOrNull(info, "title");
        return new FileOrigin(
                new FileId(
                        new SessionId(ClientId.OPENCODE, id),
                        message ? null : textOrNull(info, "parentID"),
                        id + extension,
                        true),
                textOrNull(info, "directory"),
                null,
                title == null || title.startsWith("New session - ") ? null : title);
    }
}
