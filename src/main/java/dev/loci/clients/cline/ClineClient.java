package dev.loci.clients.cline;

import static dev.loci.clients.Fields.text;
import static dev.loci.clients.Fields.textOrNull;
import static dev.loci.clients.FilePlace.above;
import static dev.loci.clients.FilePlace.nameAbove;

import dev.loci.clients.DocumentClient;
import dev.loci.clients.Editors;
import dev.loci.clients.Fields;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.Outline;
import dev.loci.clients.RecordReader;
import dev.loci.clients.Splitter;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Recognises Cline's files: the sessions of its command line, and the tasks of its editor extension. */
public final class ClineClient implements DocumentClient {
    private static final String MESSAGES = ".messages.json";
    private static final String TASK = "api_conversation_history.json";

    @Override
    public ClientId id() {
        return ClientId.CLINE;
    }

    @Override
    public Path home(Environment environment) {
        return environment
                .folder("CLINE_DATA_DIR")
                .orElseGet(() -> environment
                        .folder("CLINE_DIR")
                        .orElseGet(() -> environment.userHome().resolve(".cline"))
                        .resolve("data"));
    }

    @Override
    public List<Path> homes(Environment environment) {
        return Stream.concat(
                        Stream.of(home(environment)),
                        Editors.allUserFolders(environment)
                                .map(user -> user.resolve("globalStorage", "saoudrizwan.claude-dev")))
                .toList();
    }

    @Override
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve("sessions"), home.resolve("tasks"));
    }

    @Override
    public boolean isListing(Path file) {
        return file.endsWith("state/taskHistory.json") || file.endsWith("ui_messages.json") || isNoteOnASession(file);
    }

    /** Such as its settings, its log of hooks, or what the model is sent after a compaction. */
    private boolean isNoteOnASession(Path file) {
        String name = nameAbove(file, 0);
        return switch (nameAbove(file, 2)) {
            case "tasks" -> !name.equals(TASK) && Files.exists(file.resolveSibling(TASK));
            case "sessions" ->
                !name.endsWith(MESSAGES)
                        && identifyByPath(file).isEmpty()
                        && Files.exists(file.resolveSibling(nameAbove(file, 1) + MESSAGES));
            default -> false;
        };
    }

    /** A session's manifest. */
    @Override
    public Optional<FileId> identifyByPath(Path file) {
        String id = nameAbove(file, 1);
        return nameAbove(file, 0).equals(id + ".json") && Files.exists(file.resolveSibling(id + MESSAGES))
                ? Optional.of(new FileId(new SessionId(ClientId.CLINE, id), null, id + ".json", false))
                : Optional.empty();
    }

    @Override
    public Optional<FileOrigin> identifyDocument(Path file, JsonNode outline) {
        if (file.endsWith(TASK) && outline.isArray()) {
            return Optional.of(task(file));
        }
        String id = text(outline, "sessionId");
        if (id.isEmpty() || !outline.path("messages").isArray() || !outline.has("updated_at")) {
            return Optional.empty();
        }
        String folder = nameAbove(file, 1);
        JsonNode manifest = Outline.companion(file.resolveSibling(folder + ".json"));
        boolean lead = List.of("", "lead").contains(text(outline, "agent"));
        return Optional.of(new FileOrigin(
                new FileId(new SessionId(ClientId.CLINE, id), lead ? null : folder, id + MESSAGES, true),
                textOrNull(manifest, "cwd"),
                null,
                lead ? textOrNull(manifest.path("metadata"), "title") : null));
    }

    @Override
    public Splitter newSplitter(FileId file) {
        return Splitter.ofList("messages", Set.of("thinking", "signature"));
    }

    @Override
    public RecordReader newReader(FileId file) {
        return new ClineReader(
                file.session().id(), file.parent() != null, file.name().equals(TASK));
    }

    private static FileOrigin task(Path file) {
        String id = nameAbove(file, 1);
        JsonNode listed = Outline.companion(above(file, 3).resolve("state/taskHistory.json"))
                .valueStream()
                .filter(task -> text(task, "id").equals(id))
                .findFirst()
                .orElse(MissingNode.getInstance());
        return new FileOrigin(
                new FileId(new SessionId(ClientId.CLINE, id), null, TASK, true),
                textOrNull(listed, "cwdOnTaskInitialization"),
                null,
                null,
                Fields.time(id).orElse(null));
    }
}
