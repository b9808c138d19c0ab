package dev.loci.testing;

import dev.loci.disk.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a Claude Code transcript, each record following the one before and a second later. */
public final class ClaudeFile {
    private final String session;
    private final StringBuilder lines = new StringBuilder();
    private String folder = "/home/dev/shop";
    private Instant time = Instant.parse("2026-03-01T10:00:00.001Z");
    private String parent;
    private int records;

    public ClaudeFile(String session) {
        this.session = session;
    }

    /** A session id that starts with the number. */
    public static String id(int number) {
        return "%08d-0000-4000-8000-000000000000".formatted(number);
    }

    public ClaudeFile in(Object folder) {
        this.folder = folder.toString();
        return this;
    }

    public ClaudeFile at(String time) {
        this.time = Instant.parse(time);
        return this;
    }

    /** {@code content} is a text or a list of blocks. */
    public ClaudeFile user(Object content) {
        return record("user", Map.of("message", Map.of("role", "user", "content", content)));
    }

    public ClaudeFile assistant(String text) {
        return assistantBlock(Map.of("type", "text", "text", text));
    }

    public ClaudeFile assistantBlock(Map<String, ?> block) {
        return record("assistant", Map.of("message", Map.of("role", "assistant", "content", List.of(block))));
    }

    public ClaudeFile call(String tool, Map<String, ?> input) {
        return assistantBlock(Map.of("type", "tool_use", "id", "call-" + records, "name", tool, "input", input));
    }

    /** The result of the call just before it. */
    public ClaudeFile result(String output, boolean error, Object details) {
        var block = Map.of(
                "type", "tool_result", "tool_use_id", "call-" + (records - 1), "content", output, "is_error", error);
        return record(
                "user", Map.of("message", Map.of("role", "user", "content", List.of(block)), "toolUseResult", details));
    }

    public ClaudeFile record(String type, Map<String, ?> fields) {
        var record = new LinkedHashMap<String, Object>();
        record.put("parentUuid", parent);
        record.put("type", type);
        parent = "record-" + records++ + "-" + session;
        record.put("uuid", parent);
        record.put("sessionId", session);
        record.put("cwd", folder);
        record.put("timestamp", time.toString());
        record.putAll(fields);
        time = time.plusSeconds(1);
        return raw(Json.MAPPER.writeValueAsString(record) + "\n");
    }

    public ClaudeFile raw(String text) {
        lines.append(text);
        return this;
    }

    /** The next record takes the record with that number, from 0, as its parent. */
    public ClaudeFile rewindTo(int record) {
        parent = "record-" + record + "-" + session;
        return this;
    }

    public String text() {
        return lines.toString();
    }

    /** Writes, or rewrites, the file where the client keeps it. */
    public Path writeTo(Sandbox sandbox) throws IOException {
        return sandbox.write(
                ".claude/projects/" + folder.replaceAll("[^A-Za-z0-9]", "-") + "/" + session + ".jsonl", text());
    }
}
