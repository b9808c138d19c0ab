package dev.loci.hook;

import dev.loci.clients.Patches;
import dev.loci.context.Moment;
import dev.loci.context.Occasion;
import dev.loci.model.ClientId;
import dev.loci.model.SessionId;
import dev.loci.model.Texts;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/** The few texts that we need of a hook's payload, read with the streaming parser alone since binding would double a hook's time. */
final class Payload {
    /** Enough to tell what a prompt, plan or failure is about. */
    private static final int LONGEST_TEXT = 20_000;

    private static final Set<String> WANTED = Set.of(
            "hook_event_name",
            "session_id",
            "transcript_path",
            "cwd",
            "source",
            "prompt",
            "tool_name",
            "tool_response",
            "error",
            "agent_id");
    private static final Set<String> WANTED_INPUT = Set.of("file_path", "notebook_path", "command", "plan");

    private final Map<String, String> texts = new HashMap<>();

    private Payload() {}

    /** Nothing if it is not a JSON object that names an event or a transcript. */
    static Optional<Payload> read(InputStream in) {
        var payload = new Payload();
        try (JsonParser parser = JsonFactory.builder()
                .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
                .build()
                .createParser(ObjectReadContext.empty(), in)) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                payload.readObject(parser, WANTED);
            }
        } catch (JacksonException e) {
            return Optional.empty();
        }
        return payload.event().isEmpty() && payload.text("transcript_path").isEmpty()
                ? Optional.empty()
                : Optional.of(payload);
    }

    String event() {
        return text("hook_event_name");
    }

    /** Empty if it is missing. The fields of the tool's input count as the payload's own. */
    String text(String name) {
        return texts.getOrDefault(name, "");
    }

    /** What could be told to the agent now, if anything. A subagent has its task, and needs nothing more. */
    Optional<Moment> moment(ClientId client) {
        if (text("session_id").isEmpty() || !text("agent_id").isEmpty()) {
            return Optional.empty();
        }
        var session = new SessionId(client, text("session_id"));
        return Optional.ofNullable(
                        switch (event()) {
                            case "SessionStart" ->
                                new Moment(
                                        text("source").equals("compact") ? Occasion.COMPACT : Occasion.START,
                                        session,
                                        "");
                            case "UserPromptSubmit" -> new Moment(Occasion.PROMPT, session, text("prompt"));
                            case "PreToolUse" ->
                                text("plan").isEmpty()
                                        ? new Moment(Occasion.EDIT, session, editedFiles())
                                        : new Moment(Occasion.PLAN, session, text("plan"));
                            case "PostToolUseFailure" -> new Moment(Occasion.FAILURE, session, text("error"));
                            // Codex has no event for a failure and gives no exit code, so the output has to tell.
                            case "PostToolUse" -> new Moment(Occasion.FAILURE, session, text("tool_response"));
                            default -> null;
                        })
                .filter(moment ->
                        event().equals("SessionStart") || !moment.subject().isBlank());
    }

    private String editedFiles() {
        return text("tool_name").equals("apply_patch")
                ? String.join("\n", Patches.paths(text("command")))
                : text("file_path") + text("notebook_path");
    }

    private void readObject(JsonParser parser, Set<String> wanted) {
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken token = parser.nextToken();
            if (name.equals("tool_input") && token == JsonToken.START_OBJECT) {
                readObject(parser, WANTED_INPUT);
            } else if (wanted.contains(name)) {
                texts.put(name, allText(parser));
            } else {
                parser.skipChildren();
            }
        }
    }

    /** A string, or all the strings in a structure, such as the steps of a plan. */
    private static String allText(JsonParser parser) {
        var text = new StringJoiner("\n");
        int depth = 0;
        for (JsonToken token = parser.currentToken(); token != null; token = depth == 0 ? null : parser.nextToken()) {
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (token == JsonToken.VALUE_STRING
                    && text.length() < LONGEST_TEXT
                    && !"status".equals(parser.currentName())) {
                text.add(Texts.withoutMiddle(parser.getString(), LONGEST_TEXT));
            }
        }
        return text.toString();
    }
}
