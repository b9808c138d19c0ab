package dev.loci.clients.opencode;

import static dev.loci.clients.Fields.text;
import static dev.loci.clients.Fields.textOrNull;
import static dev.loci.clients.FilePlace.above;
import static dev.loci.clients.FilePlace.nameAbove;

import dev.loci.clients.Bundle;
import dev.loci.clients.ClientDatabase;
import dev.loci.clients.DocumentClient;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.FilePlace;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Recognises OpenCode's database, the folders that came before it, and its exports. Out of the first two a session is taken as
 * lines: {@code {"info": SESSION}}, and then each message as an export has it, {@code {"info": MESSAGE, "parts": […]}}.
 */
public final class OpenCodeClient implements LineClient, DocumentClient {
    private static final String DATABASE = "opencode.db";
    private static final Pattern DATABASES = Pattern.compile("opencode[\\w.-]*\\.db");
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

    /** A preview or a local build has a database of its own. */
    @Override
    public List<Path> transcriptFolders(Path home) {

        return Stream.concat(
                        Stream.concat(
                                        Stream.of(DATABASE),
                                        FilePlace.children(home).stream()
                                                .map(file -> nameAbove(file, 0))
                                                .filter(DATABASES.asMatchPredicate())
                                                .sorted())
                                .distinct()
                                .flatMap(name -> Stream.of(name, name + ClientDatabase.LOG)),
                        Stream.of("storage/message"))
                .map(home::resolve)
                .toList();
    }

    @Override
    public Optional<Bundle> bundle(Path file) {
        String name = nameAbove(file, 0);
        Path database = ClientDatabase.withoutLog(file);
        if (nameAbove(database, 0).startsWith("opencode") && database.toString().endsWith(".db")) {
            return Optional.of(new Database(database));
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
        return !text(record.path("info"), "id").isEmpty()
                && (record.path("info").has("directory") || record.path("info").has("projectID"));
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

        return new FileOrigin(
                new FileId(
                        new SessionId(ClientId.OPENCODE, id),
                        message ? null : textOrNull(info, "parentID"),
                        id + extension,
                        true),
                textOrNull(info.has("location") ? info.path("location") : info, "directory"),
                null,
                textOrNull(info, "title"));
    }
}
