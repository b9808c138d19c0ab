package dev.loci.clients.qwen;

import static dev.loci.clients.Fields.text;
import static dev.loci.clients.FilePlace.above;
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
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Recognises Qwen Code's files. Their records have the frame of Claude Code's, around messages in parts. */
public final class QwenClient implements LineClient {
    private static final String CHATS = "chats";
    private static final String SUBAGENTS = "subagents";
    private static final Set<String> UNREAD =
            Set.of("resultDisplay", "uiEvent", "snapshot", "compressedHistory", "inlineData", "thoughtSignature");

    @Override
    public ClientId id() {
        return ClientId.QWEN;
    }

    @Override
    public Path home(Environment environment) {
        return environment
                .folder("QWEN_RUNTIME_DIR")
                .or(() -> environment.folder("QWEN_HOME"))
                .orElseGet(() -> environment.userHome().resolve(".qwen"));
    }

    @Override
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve("projects"));
    }

    @Override
    public boolean isOffLimits(Path folder) {
        return above(folder, 2).endsWith(".qwen/projects") && !folder.endsWith(CHATS) && !folder.endsWith(SUBAGENTS);
    }

    /** Its notes on a project, and on a session or subagent beside the transcript. */
    @Override
    public boolean isListing(Path file) {
        return above(file, 2).endsWith(".qwen/projects")
                || (isPlaced(file)
                        && nameAbove(file, 0).indexOf('.') < nameAbove(file, 0).lastIndexOf('.'));
    }

    @Override
    public boolean writes(JsonNode record) {
        return record.has("uuid") && (record.path("message").path("parts").isArray() || record.has("systemPayload"));
    }

    @Override
    public boolean introduces(JsonNode record) {
        return !text(record, "sessionId").isEmpty() && !text(record, "cwd").isEmpty();
    }

    @Override
    public FileOrigin identify(Path file, JsonNode record) {
        String session = text(record, "sessionId").isEmpty() ? OriginalFile.stem(file) : text(record, "sessionId");
        String agent = Fields.isTrue(record, "isSidechain") ? text(record, "agentId") : "";
        return new FileOrigin(
                agent.isEmpty() ? fileId(session, null) : fileId("agent-" + agent, session),
                Fields.textOrNull(record, "cwd"),
                null,
                null);
    }

    @Override
    public Optional<FileId> identifyByPath(Path file) {
        return isPlaced(file) && file.toString().endsWith(".jsonl")
                ? Optional.of(fileId(
                        OriginalFile.stem(file), nameAbove(file, 2).equals(SUBAGENTS) ? nameAbove(file, 1) : null))
                : Optional.empty();
    }

    @Override
    public Set<String> unreadFields() {
        return UNREAD;
    }

    @Override
    public RecordReader newReader(FileId file) {
        return new QwenReader(file.parent() != null);
    }

    private static boolean isPlaced(Path file) {
        return (nameAbove(file, 1).equals(CHATS) && isProject(above(file, 2)))
                || (List.of(CHATS, SUBAGENTS).contains(nameAbove(file, 2)) && isProject(above(file, 3)));
    }

    /** It is named after an absolute path. */
    private static boolean isProject(Path folder) {
        return nameAbove(folder, 1).equals("projects") && nameAbove(folder, 0).matches("(?:[A-Za-z]-)?-.*");
    }

    private static FileId fileId(String session, @Nullable String parent) {
        return new FileId(new SessionId(ClientId.QWEN, session), parent, session + ".jsonl", true);
    }
}
