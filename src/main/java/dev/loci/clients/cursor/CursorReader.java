package dev.loci.clients.cursor;

import static dev.loci.clients.Fields.text;

import dev.loci.clients.Dialogue;
import dev.loci.clients.Fields;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Summary;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** Reads a transcript's records. They have no ids or results, so a tool call is taken to have done what it asked. */
final class CursorReader implements RecordReader {
    /** Stands where Cursor has left out the model's reasoning. */
    private static final String WITHHELD = "[REDACTED]";

    private static final String TIME_TAG = "timestamp";
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendPattern("[MMMM][MMM] d, uuuu, h:mm a '(UTC'")
            .appendOffset("+H:mm", "")
            .appendLiteral(')')
            .toFormatter(Locale.US);

    private final String session;
    private final boolean subagent;
    private final ChatTurns turns;
    private int parts;

    CursorReader(String session, boolean subagent) {
        this.session = session;
        this.subagent = subagent;
        this.turns = new ChatTurns(session, subagent);
    }

    @Override
    public void read(JsonNode record, Transcript transcript) {
        transcript.run(subagent ? Summary.Run.SUBAGENT : Summary.Run.INTERACTIVE);
        switch (text(record, "role") + text(record, "type")) {
            case "user" -> readUser(Fields.joinedTexts(content(record, transcript)), transcript);
            case "assistant" -> readAssistant(content(record, transcript), transcript);
            case "turn_ended" -> {}
            default -> transcript.unknown(Fields.firstText(record, List.of("role", "type")));
        }
    }

    private static JsonNode content(JsonNode record, Transcript transcript) {
        return transcript.words(record.has("message") ? record.path("message") : record, "content");
    }

    private void readUser(String message, Transcript transcript) {
        int query = message.indexOf("<user_query>");
        readTime(Fields.element(query < 0 ? message : message.substring(0, query), TIME_TAG), transcript);
        noteFormerKey(query < 0 ? message : ChatTurns.typed(message), transcript);
        turns.prompt("", ChatTurns.typed(message), transcript);
    }

    /** Such as {@code Monday, Aug 3, 2026, 2:15 PM (UTC+2)}. */
    private static void readTime(String written, Transcript transcript) {
        String time = written.substring(written.indexOf(',') + 1)
                .replace('\u202F', ' ')
                .strip();
        try {
            if (!time.isEmpty()) {
                transcript.timeToTheMinute(OffsetDateTime.parse(time, TIME).toInstant());
            }
        } catch (DateTimeParseException e) {
            // The time before it stands in, and is not called exact.
        }
    }

    private void readAssistant(JsonNode content, Transcript transcript) {
        String said = Fields.joinedTexts(content).stripTrailing();
        List<JsonNode> calls = content.valueStream()
                .filter(block -> text(block, "type").equals("tool_use"))
                .toList();
        noteFormerKey(said, transcript);
        turns.reply(
                "",
                calls.isEmpty() ? Body.Form.REPLY : Body.Form.REMARK,
                said.endsWith(WITHHELD)
                        ? said.substring(0, said.length() - WITHHELD.length()).strip()
                        : said,
                transcript);
        for (JsonNode call : calls) {
            String tool = text(call, "name");
            noteFormerKey(tool, transcript);
            Transcript.Mark mark = turns.call("");
            if (!Dialogue.say(tool, call.path("input"), mark, transcript)) {
                ToolCalls.end(
                        ToolCalls.describe(tool, call.path("input"), transcript),
                        Body.Outcome.DONE,
                        null,
                        "",
                        mark,
                        transcript);
            }
        }
    }

    private void noteFormerKey(String part, Transcript transcript) {
        transcript.formerKey(Hashes.key(session, Integer.toString(parts++), part));
    }
}
