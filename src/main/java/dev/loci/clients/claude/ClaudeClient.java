package dev.loci.clients.claude;

import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.LineClient;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.RecordReader;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import dev.loci.model.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Recognises Claude Code's files. */
public final class ClaudeClient implements LineClient {
    private static final String SUBAGENT_PREFIX = "agent-";
    private static final Set<String> SIDE_FOLDERS = Set.of("subagents", "tool-results");
    private static final Set<String> UNREAD = Set.of(
            "thinking",
            "signature",
            "stdout",
            "stderr",
            "file",
            "originalFile",
            "originalFileContents",
            "structuredPatch",
            "oldString",
            "newString",
            "rendered",
            "normalizedMessages",
            "snapshot",
            "fullOutput",
            "hookInfos");

    @Override
    public ClientId id() {
        return ClientId.CLAUDE;
    }

    @Override
    public Path home(Environment environment) {
        return environment
                .folder("CLAUDE_CONFIG_DIR")
                .orElseGet(() -> environment.userHome().resolve(".claude"));
    }

    @Override
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve("projects"));
    }

    @Override
    public boolean isListing(Path file) {
        return file.endsWith("history.jsonl") || file.endsWith("sessions-index.json");
    }

    @Override
    public boolean writes(JsonNode record) {
        return switch (text(record, "type")) {
            case "" -> false;
            case "summary" -> record.has("leafUuid");
            case "file-history-snapshot" -> record.has("messageId");
            // Qwen Code has the same frame around other content.
            default ->
                (!text(record, "sessionId").isEmpty() || (record.has("uuid") && record.has("parentUuid")))
                        && !record.path("message").has("parts")
                        && !record.has("systemPayload");
        };
    }

    @Override
    public boolean introduces(JsonNode record) {
        return !text(record, "cwd").isEmpty() && !text(record, "sessionId").isEmpty();
    }

    @Override
    public boolean namesItsFolderLate() {
        return true;
    }

    @Override
    public FileOrigin identify(Path file, JsonNode record) {
        String stem = OriginalFile.stem(file);
        String recorded = Fields.textOrNull(record, "sessionId");
        String agent = Fields.isTrue(record, "isSidechain") ? Fields.textOrNull(record, "agentId") : null;
        FileId id;
        if (stem.startsWith(SUBAGENT_PREFIX) || (agent != null && !Fields.isUuid(stem))) {
            String parent = identifyByPath(file).map(FileId::parent).orElse(recorded);
            id = fileId(
                    stem.startsWith(SUBAGENT_PREFIX) ? stem : SUBAGENT_PREFIX + agent,
                    parent,
                    OriginalFile.name(file),
                    true);
        } else {
            // Old versions began a resumed session with records that kept the earlier id, so the name outranks them.
            id = fileId(Fields.isUuid(stem) || recorded == null ? stem : recorded, null, OriginalFile.name(file), true);
        }
        return new FileOrigin(id, Fields.textOrNull(record, "cwd"), null, null);
    }

    @Override
    public Optional<FileId> identifyByPath(Path file) {
        String name = OriginalFile.name(file);
        String stem = OriginalFile.stem(file);
        boolean subagent = stem.startsWith(SUBAGENT_PREFIX);
        boolean transcript = name.endsWith(".jsonl");
        for (int depth = file.getNameCount() - 2; depth >= 0; depth--) {
            String folder = file.getName(depth).toString();
            if (Fields.isUuid(folder)
                    && (isProjects(file, depth - 2)
                            || SIDE_FOLDERS.contains(file.getName(depth + 1).toString()))) {
                String within =
                        file.subpath(depth + 1, file.getNameCount()).toString().replace('\\', '/');
                return Optional.of(
                        subagent
                                ? fileId(stem, folder, transcript ? name : within, transcript)
                                : fileId(folder, null, within, false));
            }
        }
        boolean placed = isProjects(file, file.getNameCount() - 3) && file.getNameCount() >= 3;
        return transcript && (Fields.isUuid(stem) || subagent || placed)
                ? Optional.of(fileId(stem, null, name, true))
                : Optional.empty();
    }

    @Override
    public Optional<String> subagentTask(JsonNode sideFile) {
        return Optional.ofNullable(Fields.textOrNull(sideFile, "description"));
    }

    @Override
    public Set<String> unreadFields() {
        return UNREAD;
    }

    @Override
    public RecordReader newReader(FileId file) {
        String id = file.session().id();
        return new ClaudeReader(
                id.startsWith(SUBAGENT_PREFIX + "acompact") || id.startsWith(SUBAGENT_PREFIX + "aprompt_suggestion")
                        ? Summary.Run.HOUSEKEEPING
                        : id.startsWith(SUBAGENT_PREFIX) ? Summary.Run.SUBAGENT : Summary.Run.INTERACTIVE);
    }

    /** Whether that part of the path is the client's folder of projects, whose children are named after absolute paths. */
    private static boolean isProjects(Path file, int depth) {
        return depth >= 0
                && file.getName(depth).toString().equals("projects")
                && file.getName(depth + 1).toString().matches("(?:[A-Za-z]-)?-.*");
    }

    private static FileId fileId(String session, @Nullable String parent, String name, boolean transcript) {
        return new FileId(new SessionId(ClientId.CLAUDE, session), parent, name, transcript);
    }
}
