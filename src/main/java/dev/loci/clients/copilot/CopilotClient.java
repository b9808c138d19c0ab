package dev.loci.clients.copilot;

import static dev.loci.clients.Fields.text;
import static dev.loci.clients.FilePlace.nameAbove;

import dev.loci.clients.Fields;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.LineClient;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.RecordReader;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import dev.loci.text.Malformed;
import dev.loci.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Recognises GitHub Copilot CLI's files. */
public final class CopilotClient implements LineClient {
    private static final String SESSIONS = "session-state";
    private static final String EVENTS = "events.jsonl";
    private static final String WORKSPACE = "workspace.yaml";
    private static final Set<String> SIDE_FILES = Set.of(WORKSPACE, "plan.md");
    private static final Set<String> UNREAD = Set.of(
            "transformedContent",
            "detailedContent",
            "toolTelemetry",
            "reasoningOpaque",
            "reasoningText",
            "encryptedContent");

    @Override
    public ClientId id() {
        return ClientId.COPILOT;
    }

    @Override
    public Path home(Environment environment) {
        return environment
                .folder("COPILOT_HOME")
                .orElseGet(() -> environment.userHome().resolve(".copilot"));
    }

    @Override
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve(SESSIONS));
    }

    @Override
    public boolean isOffLimits(Path folder) {
        return nameAbove(folder, 2).equals(SESSIONS) && Fields.isUuid(nameAbove(folder, 1));
    }

    @Override
    public boolean writes(JsonNode record) {
        return text(record, "type").contains(".") && record.path("data").isObject() && record.has("id");
    }

    @Override
    public boolean introduces(JsonNode record) {
        return text(record, "type").equals("session.start");
    }

    @Override
    public FileOrigin identify(Path file, JsonNode record) {
        String id = text(record.path("data"), "sessionId");
        if (id.isEmpty()) {
            id = file.endsWith(EVENTS) ? nameAbove(file, 1) : OriginalFile.stem(file);
        }
        JsonNode context = record.path("data").path("context");
        String host = text(context, "repositoryHost");
        String repository = text(context, "repository");
        return new FileOrigin(
                fileId(id, EVENTS),
                Fields.textOrNull(context, "cwd"),
                repository.isEmpty() ? null : "https://" + (host.isEmpty() ? "github.com" : host) + "/" + repository,
                file.endsWith(EVENTS) ? name(workspace(file.resolveSibling(WORKSPACE))) : null);
    }

    @Override
    public @Nullable String chosenTitleIn(Path sideFile) {
        JsonNode workspace = sideFile.endsWith(WORKSPACE) ? workspace(sideFile) : MissingNode.getInstance();
        return workspace.path("user_named").asBoolean(false) ? name(workspace) : null;
    }

    /** Its index of all sessions, and a session's to-dos, locks and the editor's notes. */
    @Override
    public boolean isListing(Path file) {
        return file.endsWith("session-store.db")
                || (nameAbove(file, 2).equals(SESSIONS)
                        && identifyByPath(file).isEmpty()
                        && (file.endsWith("session.db")
                                || nameAbove(file, 0).startsWith("vscode.")
                                || nameAbove(file, 0).endsWith(".lock")));
    }

    private static @Nullable String name(JsonNode workspace) {
        return Fields.textOrNull(workspace, workspace.hasNonNull("name") ? "name" : "summary");
    }

    private static JsonNode workspace(Path file) {
        try {
            return Yaml.read(file).tree();
        } catch (IOException | Malformed e) {
            // Without it a session is titled by its first prompt.
            return MissingNode.getInstance();
        }
    }

    @Override
    public Optional<FileId> identifyByPath(Path file) {
        String name = nameAbove(file, 0);
        return (name.equals(EVENTS) || SIDE_FILES.contains(name))
                        && nameAbove(file, 2).equals(SESSIONS)
                ? Optional.of(fileId(nameAbove(file, 1), name))
                : Optional.empty();
    }

    @Override
    public Set<String> unreadFields() {
        return UNREAD;
    }

    @Override
    public RecordReader newReader(FileId file) {
        return new CopilotReader();
    }

    private static FileId fileId(String session, String name) {
        return new FileId(new SessionId(ClientId.COPILOT, session), null, name, name.equals(EVENTS));
    }
}
