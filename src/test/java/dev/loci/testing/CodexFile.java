package dev.loci.testing;

import dev.loci.disk.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes a Codex rollout in the legacy generation. */
public final class CodexFile {
    private final String thread;
    private final StringBuilder lines = new StringBuilder();
    private Instant time = Instant.parse("2026-03-01T10:00:00.001Z");

    public CodexFile(String thread) {
        this.thread = thread;
    }

    public CodexFile at(String time) {
        this.time = Instant.parse(time);
        return this;
    }

    public CodexFile header(Map<String, ?> fields) {
        var payload = new LinkedHashMap<String, Object>(Map.of("id", thread, "cwd", "/home/dev/shop"));
        payload.putAll(fields);
        return line("session_meta", payload);
    }

    public CodexFile user(String text) {
        return event("user_message", Map.of("message", text));
    }

    public CodexFile assistant(String text) {
        return event("agent_message", Map.of("message", text));
    }

    public CodexFile event(String type, Map<String, ?> fields) {
        return typed("event_msg", type, fields);
    }

    public CodexFile call(String id, String tool, Object arguments) {
        return typed(
                "response_item",
                "function_call",
                Map.of("call_id", id, "name", tool, "arguments", Json.MAPPER.writeValueAsString(arguments)));
    }

    public CodexFile output(String id, Object output) {
        return typed("response_item", "function_call_output", Map.of("call_id", id, "output", output));
    }

    public CodexFile line(String type, Map<String, ?> payload) {
        lines.append(Json.MAPPER.writeValueAsString(
                        Map.of("timestamp", time.toString(), "type", type, "payload", payload)))
                .append('\n');
        time = time.plusSeconds(1);
        return this;
    }

    public String text() {
        return lines.toString();
    }

    public Path writeTo(Sandbox sandbox) throws IOException {
        return sandbox.write(".codex/sessions/2026/03/01/rollout-2026-03-01T10-00-00-" + thread + ".jsonl", text());
    }

    private CodexFile typed(String envelope, String type, Map<String, ?> fields) {
        var payload = new LinkedHashMap<String, Object>(fields);
        payload.put("type", type);
        return line(envelope, payload);
    }
}
