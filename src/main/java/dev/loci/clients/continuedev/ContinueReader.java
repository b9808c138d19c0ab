package dev.loci.clients.continuedev;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Tokens;
import tools.jackson.databind.JsonNode;

/** Reads the items of Continue's history. They have no times, and each holds its tool calls with their results. */
final class ContinueReader implements RecordReader {
    private final String session;
    private int items;

    ContinueReader(String session) {
        this.session = session;
    }

    @Override
    public void read(JsonNode item, Transcript transcript) {
        items++;
        JsonNode message = item.path("message");
        String said = Fields.joinedTexts(message.path("content"));
        JsonNode calls = item.path("toolCallStates");
        switch (text(message, "role")) {
            case "user" -> transcript.message(mark(said), Body.Form.PROMPT, said);
            case "assistant" -> {
                // The command line writes a compaction's summary as if the agent had said it.
                boolean summary = said.equals(text(item, "conversationSummary"));
                transcript.message(
                        mark(said), calls.isEmpty() ? Body.Form.REPLY : Body.Form.REMARK, summary ? "" : said);
                calls.forEach(call -> readCall(call, transcript));
                readUsage(message.path("usage"), transcript);
            }
            case "thinking", "system", "tool" -> {}
            default -> transcript.unknown(text(message, "role"));
        }
    }

    private void readCall(JsonNode call, Transcript transcript) {
        Body.Outcome outcome = switch (text(call, "status")) {
            case "done" -> Body.Outcome.DONE;
            case "errored" -> Body.Outcome.FAILED;
            case "canceled" -> Body.Outcome.REFUSED;
            default -> null;
        };
        if (outcome != null) {
            ToolCalls.end(
                    ToolCalls.describe(
                            text(call.path("toolCall").path("function"), "name"), call.path("parsedArgs"), transcript),
                    outcome,
                    null,
                    text(call.path("output").path(0), "content"),
                    mark(text(call, "toolCallId")),
                    transcript);
        }
    }

    private static void readUsage(JsonNode usage, Transcript transcript) {
        transcript.tokens(new Tokens(
                Math.max(number(usage, "prompt_tokens"), number(usage, "promptTokens")),
                0,
                Math.max(number(usage, "completion_tokens"), number(usage, "completionTokens"))));
    }

    private Transcript.Mark mark(String part) {
        return new Transcript.Mark("", Hashes.key(session, Integer.toString(items), part), false);
    }
}
