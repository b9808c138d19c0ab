package dev.loci.clients.pi;

import static dev.loci.clients.Fields.text;
import static dev.loci.clients.FilePlace.above;

import dev.loci.clients.Fields;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.LineClient;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.RecordReader;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Recognises pi's sessions. */
public final class PiClient implements LineClient {
    private static final String SESSIONS = "sessions";
    private static final Set<String> UNREAD = Set.of(
            "thinking",
            "thinkingSignature",
            "textSignature",
            "data",
            "details",
            "sections",
            "toolsAdded",
            "systemMessage");

    @Override
    public ClientId id() {
        return ClientId.PI;
    }

    @Override
    public Path home(Environment environment) {
        return environment
                .folder("PI_CODING_AGENT_DIR")
                .orElseGet(() -> environment.userHome().resolve(".pi/agent"));
    }

    @Override
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve(SESSIONS));
    }

    @Override
    public boolean isOffLimits(Path folder) {
        return above(folder, 1).endsWith(".pi/agent") && !folder.endsWith(SESSIONS);
    }

    @Override
    public boolean isListing(Path file) {
        return above(file, 1).endsWith(".pi/agent");
    }

    @Override
    public boolean writes(JsonNode record) {
        return introduces(record)
                || (text(record, "type").equals("message")
                        && record.has("parentId")
                        && record.path("message").has("role"));
    }

    @Override
    public boolean introduces(JsonNode record) {
        return text(record, "type").equals("session") && !text(record, "id").isEmpty() && record.has("cwd");
    }

    /** A file is named by its time and its id. */
    @Override
    public FileOrigin identify(Path file, JsonNode record) {
        String stem = OriginalFile.stem(file);
        String id = introduces(record) ? text(record, "id") : stem.substring(stem.indexOf('_') + 1);
        return new FileOrigin(
                new FileId(new SessionId(ClientId.PI, id), null, id + ".jsonl", true),
                Fields.textOrNull(record, "cwd"),
                null,
                null);
    }

    @Override
    public Set<String> unreadFields() {
        return UNREAD;
    }

    @Override
    public RecordReader newReader(FileId file) {
        return new PiReader();
    }
}
