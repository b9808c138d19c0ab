package dev.loci.web.demo;

import dev.loci.disk.Json;
import dev.loci.model.ClientId;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** Writes a conversation as Claude Code or Codex would. Tool calls are for Claude Code alone. */
final class Recorder {
    private static final int SECONDS_BETWEEN_RECORDS = 47;

    final ClientId client;
    final String project;
    final String id;

    final Instant start;
    private final Path folder;
    private final String branch;
    private final StringBuilder lines = new StringBuilder();
    private Instant time;
    private int records;
    private int messages;

    Recorder(ClientId client, Path folder, String branch, Instant start, String title) {
        this.start = start;
        this.folder = folder;
        this.client = client;
        this.project = String.valueOf(folder.getFileName());
        this.branch = branch;
        this.time = start;
        this.id = UUID.nameUUIDFromBytes((project + title).getBytes(StandardCharsets.UTF_8))
                .toString();
        if (client == ClientId.CODEX) {
            codex("session_meta", Map.of("id", id, "cwd", folder.toString(), "git", Map.of("branch", branch)));
        } else {
            write(Map.of("type", "custom-title", "customTitle", title, "sessionId", id));
        }
    }

    void say(boolean person, String text) {
        messages++;
        if (client == ClientId.CODEX) {
            codex("event_msg", Map.of("type", person ? "user_message" : "agent_message", "message", text));
        } else {
            claude(person ? "user" : "assistant", person ? text : List.of(Map.of("type", "text", "text", text)));
        }
    }

    void run(String command, int status, String output) {
        call(
                "Bash",
                Map.of("command", command),
                status == 0 ? output : "Exit code " + status + "\n" + output,
                status != 0);
    }

    void edit(String file, String diff) {
        call(
                "Edit",
                Map.of(
                        "file_path",
                        folder.resolve(file).toString(),
                        "old_string",
                        side(diff, "-"),
                        "new_string",
                        side(diff, "+")),
                "The file has been updated.",
                false);
    }

    void sleep() {
        time = time.plus(Duration.ofDays(1));
    }

    /** The latest message, as a memory cites it. */
    String latest() {
        return id + "#" + messages;
    }

    /** Under the user's home. */
    String path() {
        return client == ClientId.CODEX
                ? ".codex/sessions/rollout-" + id + ".jsonl"
                : ".claude/projects/" + project + "/" + id + ".jsonl";
    }

    byte[] bytes() {
        return lines.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static String side(String diff, String sign) {
        return diff.lines()
                .filter(line -> line.startsWith(sign))
                .map(line -> line.substring(1))
                .collect(Collectors.joining("\n"));
    }

    private void call(String tool, Map<String, String> input, String result, boolean failed) {
        String call = "call-" + records + "-" + id;
        claude("assistant", List.of(Map.of("type", "tool_use", "id", call, "name", tool, "input", input)));
        claude(
                "user",
                List.of(Map.of("type", "tool_result", "tool_use_id", call, "content", result, "is_error", failed)));
    }

    private void claude(String role, Object content) {
        Map<String, Object> record = new HashMap<>(Map.of(
                "type",
                role,
                "uuid",
                records + "-" + id,
                "sessionId",
                id,
                "cwd",
                folder.toString(),
                "gitBranch",
                branch,
                "timestamp",
                time.toString(),
                "message",
                Map.of("role", role, "content", content)));
        record.put("parentUuid", records == 1 ? null : (records - 1) + "-" + id);
        write(record);
    }

    private void codex(String type, Map<String, ?> payload) {
        write(Map.of("timestamp", time.toString(), "type", type, "payload", payload));
    }

    private void write(Map<String, ?> record) {
        lines.append(Json.MAPPER.writeValueAsString(record)).append('\n');
        records++;
        time = time.plusSeconds(SECONDS_BETWEEN_RECORDS);
    }
}
