package dev.loci.clients.continuedev;

import static dev.loci.clients.Fields.text;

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
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Recognises Continue's files. */
public final class ContinueClient implements DocumentClient {

    private static final Set<String> UNREAD = Set.of("promptLogs", "contextItems", "editorState", "toolCalls", "tool");

    @Override
    public ClientId id() {
        return ClientId.CONTINUE;
    }

    @Override
    public Path home(Environment environment) {
        return environment
                .folder("CONTINUE_GLOBAL_DIR")
                .orElseGet(() -> environment.userHome().resolve(".continue"));
    }

    @Override
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve("sessions"));
    }

    @Override
    public boolean isListing(Path file) {
        return file.endsWith("sessions/sessions.json");
    }

    @Override
    public Optional<FileOrigin> identifyDocument(Path file, JsonNode outline) {
        String id = text(outline, "sessionId");
        if (id.isEmpty() || !outline.path("history").isArray() || !outline.has("workspaceDirectory")) {
            return Optional.empty();
        }
        String folder = Editors.path(text(outline, "workspaceDirectory"));
        return Optional.of(new FileOrigin(
                new FileId(new SessionId(ClientId.CONTINUE, id), null, id + ".json", true),
                folder.isEmpty() ? null : folder,
                null,
                text(outline, "title"),
                created(file, id)));
    }

    @Override
    public Splitter newSplitter(FileId file) {
        return Splitter.ofList("history", UNREAD);
    }

    @Override
    public RecordReader newReader(FileId file) {
        return new ContinueReader(file.session().id());
    }

    /** Only the list of sessions has it: in milliseconds or, from the command line, as a date. */
    private static @Nullable Instant created(Path file, String id) {
        return Outline.companion(file.resolveSibling("sessions.json"))
                .valueStream()
                .filter(listed -> text(listed, "sessionId").equals(id))
                .flatMap(listed -> Fields.time(listed.path("dateCreated").asString("")).stream())
                .findFirst()
                .orElse(null);
    }
}
