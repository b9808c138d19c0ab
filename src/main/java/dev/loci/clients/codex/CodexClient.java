package dev.loci.clients.codex;

import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.FilePlace;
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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Recognises Codex's files. */
public final class CodexClient implements LineClient {
    private static final Pattern ROLLOUT =
            Pattern.compile("rollout-.*?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}).*\\.jsonl");
    private static final Set<String> ENVELOPES =
            Set.of("session_meta", "event_msg", "response_item", "turn_context", "compacted");
    private static final List<String> HOUSEKEEPERS = List.of("guardian", "compact", "memory_consolidation");
    private static final Set<String> UNREAD = Set.of(
            "base_instructions",
            "instructions",
            "user_instructions",
            "developer_instructions",
            "encrypted_content",
            "replacement_history",
            "image_url",
            "images",
            "stdout",
            "stderr",
            "formatted_output",
            "parsed_cmd",
            "rate_limits",
            "structuredContent",
            "tools");

    private final ThreadNames names = new ThreadNames();

    @Override
    public ClientId id() {
        return ClientId.CODEX;
    }

    @Override
    public Path home(Environment environment) {
        return environment
                .folder("CODEX_HOME")
                .orElseGet(() -> environment.userHome().resolve(".codex"));
    }

    @Override
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve("sessions"), home.resolve("archived_sessions"));
    }

    @Override
    public boolean isListing(Path file) {
        return file.endsWith("history.jsonl")
                || file.endsWith(ThreadNames.FILE)
                || FilePlace.nameAbove(file, 0).matches("thread_history_\\d+\\.sqlite");
    }

    @Override
    public boolean writes(JsonNode record) {
        return (ENVELOPES.contains(text(record, "type"))
                        && record.path("payload").isObject())
                || isBareHeader(record)
                || (text(record, "type").equals("message") && record.has("role") && !record.has("model"));
    }

    @Override
    public boolean introduces(JsonNode record) {
        return text(record, "type").equals("session_meta") || isBareHeader(record);
    }

    /** The first header is the identity: later ones are copies from a parent. */
    @Override
    public FileOrigin identify(Path file, JsonNode record) {
        JsonNode header =
                isBareHeader(record) ? record : introduces(record) ? record.path("payload") : MissingNode.getInstance();
        String id = Optional.ofNullable(Fields.textOrNull(header, "id"))
                .or(() -> identifyByPath(file).map(named -> named.session().id()))
                .orElseGet(() -> OriginalFile.stem(file));
        String parent = null;
        if (isSubagent(header) || isHousekeeping(header)) {
            parent = Fields.textOrNull(
                    header.has("parent_thread_id")
                            ? header
                            : header.path("source").path("subagent").path("thread_spawn"),
                    "parent_thread_id");
        }
        return new FileOrigin(
                new FileId(new SessionId(ClientId.CODEX, id), parent, OriginalFile.name(file), true),
                Fields.textOrNull(header, "cwd"),
                Fields.textOrNull(header.path("git"), "repository_url"),
                names.of(file, id));
    }

    @Override
    public Optional<FileId> identifyByPath(Path file) {
        Matcher rollout = ROLLOUT.matcher(OriginalFile.name(file));
        return rollout.matches()
                ? Optional.of(new FileId(new SessionId(ClientId.CODEX, rollout.group(1)), null, rollout.group(), true))
                : Optional.empty();
    }

    @Override
    public Set<String> unreadFields() {
        return UNREAD;
    }

    @Override
    public RecordReader newReader(FileId file) {
        return new CodexReader(file.session().id());
    }

    static boolean isSubagent(JsonNode header) {
        return header.path("source").has("subagent")
                || text(header, "thread_source").equals("subagent");
    }

    /** A hidden thread in which the client has approvals judged, history compacted or its own memory written. */
    static boolean isHousekeeping(JsonNode header) {
        JsonNode subagent = header.path("source").path("subagent");
        return header.path("source").has("internal")
                || Stream.of(text(header, "thread_source"), text(subagent), text(subagent, "other"))
                        .anyMatch(kind -> Fields.startsWithAny(kind, HOUSEKEEPERS));
    }

    /** The oldest generation's first line. */
    static boolean isBareHeader(JsonNode record) {
        return !record.has("type")
                && record.size() <= 5
                && Fields.isUuid(text(record, "id"))
                && record.has("timestamp")
                && !record.has("content");
    }
}
