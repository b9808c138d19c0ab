package dev.loci.clients.opencode;

import static dev.loci.clients.Fields.isTrue;
import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads OpenCode's messages, each with its parts. */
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

    private final boolean subagent;

    OpenCodeReader(boolean subagent) {
        this.subagent = subagent;
    }

    @Override
    public void read(JsonNode message, Transcript transcript) {
        transcript.run(subagent ? Summary.Run.SUBAGENT : Summary.Run.INTERACTIVE);
        JsonNode info = message.path("info");
        if (!message.has("parts")) {
            return;
        }
        transcript.time(info.path("time").path("created"));
        readTokens(info.path("tokens"), transcript);
        String role = text(info, "role");
        if (!role.equals("user") && !role.equals("assistant")) {
            transcript.unknown(role);
            return;
        }
        boolean user = role.equals("user");
        // On an assistant's message, "summary" marks a compaction. On the user's it is an object of diffs.
        boolean spoken = user ? !subagent : !isTrue(info, "summary");
        Body.Form form = user
                ? Body.Form.PROMPT
                : text(info, "finish").equals("tool-calls") ? Body.Form.REMARK : Body.Form.REPLY;
        for (JsonNode part : message.path("parts")) {
            String type = text(part, "type");
            var mark = new Transcript.Mark(
                    text(info, "id"), Hashes.key(text(info, "id"), text(part, "id"), text(part, "text")), subagent);
            if (type.equals("text")) {
                boolean said = spoken && !isTrue(part, "synthetic") && !isTrue(part, "ignored");
                transcript.message(mark, form, said ? text(part, "text") : "");
            } else if (type.equals("tool")) {
                readCall(text(part, "tool"), part.path("state"), mark, transcript);
            } else if (!SILENT_PARTS.contains(type)) {
                transcript.unknown("part/" + type);
            }
        }
    }

    private static void readCall(String tool, JsonNode state, Transcript.Mark mark, Transcript transcript) {
        String status = text(state, "status");
        if (!status.equals("completed") && !status.equals("error")) {
            return;
        }
        JsonNode details = state.path("metadata");
        if (tool.equals("question")) {
            transcript.message(
                    mark,
                    Body.Form.QUESTION,
                    Fields.questions(state.path("input").path("questions")));
            transcript.message(
                    new Transcript.Mark(mark.id(), ~mark.key(), false),
                    Body.Form.ANSWER,
                    details.path("answers")
                            .valueStream()
                            .map(answer -> String.join(", ", Fields.texts(answer)))
                            .collect(Collectors.joining("\n")));
            return;
        }
        ToolCalls.end(
                ToolCalls.describe(tool, state.path("input"), transcript),
                status.equals("completed")
                        ? Body.Outcome.DONE
                        : text(state, "error").contains("user rejected") ? Body.Outcome.REFUSED : Body.Outcome.FAILED,
                details.path("exit").isIntegralNumber() ? Integer.valueOf((int) number(details, "exit")) : null,
                text(state, "output"),
                mark,
                transcript);
    }

    private static void readTokens(JsonNode tokens, Transcript transcript) {
        transcript.tokens(new Tokens(
                number(tokens, "input") + number(tokens.path("cache"), "write"),
                number(tokens.path("cache"), "read"),
                number(tokens, "output") + number(tokens, "reasoning")));
    }
}
