package dev.loci.clients.cursor;

import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Summary;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Reads Cursor's records. They have no ids, times or results, so a tool call is taken to have done what it asked. */
final class CursorReader implements RecordReader {
    /** Stands where Cursor has left out the model's reasoning. */
    private static final String WITHHELD = "[REDACTED]";

    private final String session;
    private final boolean subagent;
    private int parts;

    CursorReader(String session, boolean subagent) {
        this.session = session;
        this.subagent = subagent;
    }

    @Override
    public void read(JsonNode record, Transcript transcript) {
        transcript.run(subagent ? Summary.Run.SUBAGENT : Summary.Run.INTERACTIVE);
        JsonNode content = record.path("message").path("content");
        String said = Fields.joinedTexts(content);
        switch (text(record, "role") + text(record, "type")) {
            case "user" -> {
                String typed = said.contains("<user_query>") ? Fields.element(said, "user_query") : said;
                transcript.message(mark(typed), Body.Form.PROMPT, subagent ? "" : typed);
            }
            case "assistant" -> readAssistant(said.stripTrailing(), content, transcript);
            case "turn_ended" -> {}
            default -> transcript.unknown(Fields.firstText(record, List.of("role", "type")));
        }
    }

    private void readAssistant(String said, JsonNode content, Transcript transcript) {
        List<JsonNode> calls = content.valueStream()
                .filter(block -> text(block, "type").equals("tool_use"))
                .toList();
        transcript.message(
                mark(said),
                calls.isEmpty() ? Body.Form.REPLY : Body.Form.REMARK,
                said.endsWith(WITHHELD)
                        ? said.substring(0, said.length() - WITHHELD.length()).strip()
                        : said);
        for (JsonNode call : calls) {
            String tool = text(call, "name");
            ToolCalls.end(
                    ToolCalls.describe(tool, call.path("input"), transcript),
                    Body.Outcome.DONE,
                    null,
                    "",
                    mark(tool),
                    transcript);
        }
    }

    private Transcript.Mark mark(String part) {
        return new Transcript.Mark("", Hashes.key(session, Integer.toString(parts++), part), subagent);
    }
}
