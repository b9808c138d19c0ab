package dev.loci.clients.opencode;

import static dev.loci.clients.Fields.isTrue;
import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Dialogue;
import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.model.Body;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Reads OpenCode's messages: those of version 1, which have a role and parts, and those of version 2, which have a type and
 * their content within. Forks and the upgrade give a copy new ids, so an entry is known by its time.
 */
final class OpenCodeReader implements RecordReader {
    private static final Set<String> SILENT_PARTS = Set.of(
            "reasoning",
            "step-start",
            "step-finish",
            "snapshot",
            "patch",
            "file",
            "agent",
            "subtask",
            "retry",
            "compaction");
    private static final Set<String> SILENT_MESSAGES =
            Set.of("compaction", "idle", "shell", "skill", "synthetic", "system");

    private final boolean subagent;

    OpenCodeReader(boolean subagent) {
        this.subagent = subagent;
    }

    @Override
    public void read(JsonNode record, Transcript transcript) {
        transcript.run(subagent ? Summary.Run.SUBAGENT : Summary.Run.INTERACTIVE);
        if (!record.has("parts") && !record.has("type")) {
            return;
        }
        JsonNode message = record.has("parts") ? record.path("info") : record;
        JsonNode parts = message.path("content").isEmpty() ? record.path("parts") : message.path("content");
        transcript.time(message.path("time").path("created"));
        readTokens(message.path("tokens"), transcript);
        String kind = Fields.firstText(message, List.of("role", "type"));
        if (kind.equals("user")) {
            readUser(message, parts, transcript);
        } else if (kind.equals("assistant")) {
            readAssistant(message, parts, transcript);
        } else if (!SILENT_MESSAGES.contains(kind)) {
            transcript.unknown(kind);
        }
    }

    private void readUser(JsonNode message, JsonNode parts, Transcript transcript) {
        String typed = message.has("role")
                ? parts.valueStream()
                        .map(part -> InjectedText.typed(said(part, transcript)).isBlank() ? "" : text(part, "text"))
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining("\n\n"))
                : text(transcript.words(message, "text"));
        if (!subagent) {
            transcript.message(mark(message, typed), Body.Form.PROMPT, typed);
        }
    }

    private void readAssistant(JsonNode message, JsonNode parts, Transcript transcript) {
        if (!message.has("role") && parts.isEmpty() && !message.has("error")) {
            transcript.words(message, "content");
        }
        Body.Form form = text(message, "finish").equals("tool-calls") ? Body.Form.REMARK : Body.Form.REPLY;
        int calls = 0;
        for (JsonNode part : parts) {
            if (text(part, "type").equals("tool")) {
                String id = Fields.firstText(part, List.of("callID", "id"));
                readCall(
                        Fields.firstText(part, List.of("tool", "name")),
                        part.path("state"),
                        mark(message, calls++ + "\0" + id),
                        transcript);
            } else if (!isTrue(message, "summary")) {
                String said = said(part, transcript);
                transcript.message(mark(message, calls + "\0" + said), form, said);
            }
        }
    }

    private static String said(JsonNode part, Transcript transcript) {
        String type = text(part, "type");
        if (!type.equals("text") && !SILENT_PARTS.contains(type)) {
            transcript.unknown("part/" + type, part);
        }
        return type.equals("text") && !isTrue(part, "synthetic") && !isTrue(part, "ignored")
                ? text(transcript.words(part, "text"))
                : "";
    }

    private static void readCall(String tool, JsonNode state, Transcript.Mark mark, Transcript transcript) {
        String status = text(state, "status");
        if (!status.equals("completed") && !status.equals("error")) {
            return;
        }
        JsonNode details = state.path(state.has("structured") ? "structured" : "metadata");
        if (Dialogue.say(tool, state.path("input"), mark, transcript)) {
            Dialogue.answer(details.path("answers"), mark, transcript);
            return;
        }
        String error = text(state, "error") + text(state.path("error"), "type") + text(state.path("error"), "message");
        ToolCalls.end(
                ToolCalls.describe(tool, state.path("input"), transcript),
                status.equals("completed")
                        ? Body.Outcome.DONE
                        : error.contains("rejected") ? Body.Outcome.REFUSED : Body.Outcome.FAILED,
                details.path("exit").isIntegralNumber() ? Integer.valueOf((int) number(details, "exit")) : null,
                text(state, "output") + text(state.path("content").path(0), "text"),
                mark,
                transcript);
    }

    private static void readTokens(JsonNode tokens, Transcript transcript) {
        transcript.tokens(new Tokens(
                number(tokens, "input") + number(tokens.path("cache"), "write"),
                number(tokens.path("cache"), "read"),
                number(tokens, "output") + number(tokens, "reasoning")));
    }

    private Transcript.Mark mark(JsonNode message, String part) {
        return Transcript.Mark.byTime(text(message, "id"), message.path("time").path("created"), part, subagent);
    }
}
