package dev.loci.clients.qwen;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Dialogue;
import dev.loci.clients.Fields;
import dev.loci.clients.OpenCalls;
import dev.loci.clients.RecordReader;
import dev.loci.clients.RewindWatch;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads Qwen Code's records. A fork copies them with their ids and times. */
final class QwenReader implements RecordReader {
    private static final Pattern EXIT_CODE = Pattern.compile("^Exit Code: (\\d{1,9})$", Pattern.MULTILINE);
    private static final Pattern ANSWER_LABEL = Pattern.compile("^\\*\\*[^*\\n]{1,200}\\*\\*: ", Pattern.MULTILINE);
    private static final String ANSWERS = "User has provided the following answers:";
    private static final String OUTPUT = "\nOutput: ";

    private final boolean subagent;
    private final OpenCalls calls = new OpenCalls();
    private final RewindWatch turns = new RewindWatch();

    private boolean spoken;

    /** Redacted: a skill or custom command that was just called, whose whole text comes as the next prompt. */
    private String command = "";

    QwenReader(boolean subagent) {
        this.subagent = subagent;
    }

    @Override
    public void read(JsonNode record, Transcript transcript) {
        transcript.run(subagent ? Summary.Run.SUBAGENT : Summary.Run.INTERACTIVE);
        transcript.time(record.path("timestamp"));
        transcript.branch(text(record, "gitBranch"));
        if (!spoken) {
            turns.passed(RewindWatch.START);
        }
        turns.branchOff(parent(record), transcript);
        JsonNode notes = record.path("systemPayload");
        switch (text(record, "type")) {
            case "user" -> readUser(record, transcript);
            case "assistant" -> readAssistant(record, transcript);
            case "tool_result" ->
                record.path("message")
                        .path("parts")
                        .forEach(part -> readResult(record, part.path("functionResponse"), transcript));
            case "system" -> {
                transcript.title(
                        text(notes, "customTitle"), !text(notes, "titleSource").equals("auto"));
                if (text(notes, "phase").equals("invocation")) {
                    command = Fields.isTrue(notes, "sentToModel") ? transcript.clean(text(notes, "rawCommand")) : "";
                }
            }
            default -> transcript.unknown(text(record, "type"));
        }
        turns.passed(text(record, "uuid"));
    }

    /** Notifications, scheduled prompts and a goal's reminders have the person's role too, each with a subtype. */
    private void readUser(JsonNode record, Transcript transcript) {
        String subtype = text(record, "subtype");
        boolean aside = subtype.equals("mid_turn_user_message");
        if (subagent
                || !(aside || subtype.isEmpty() || subtype.equals("realtime_message"))
                || !List.of("", "real_user").contains(text(record, "provenance"))) {
            return;
        }
        String shown = command.isEmpty() || aside ? text(record.path("systemPayload"), "displayText") : command;
        command = "";
        String typed = shown.isEmpty() ? Fields.joinedTexts(transcript.words(record.path("message"), "parts")) : shown;
        if (!aside) {
            turns.begin(parent(record), transcript);
            spoken = true;
        }
        transcript.message(mark(record, ""), aside ? Body.Form.ASIDE : Body.Form.PROMPT, typed);
    }

    private void readAssistant(JsonNode record, Transcript transcript) {
        command = "";
        JsonNode usage = record.path("usageMetadata");
        long read = number(usage, "promptTokenCount");
        long cached = number(usage, "cachedContentTokenCount");
        // Some providers count reasoning within the reply and others beside it. The total has it once.
        transcript.tokens(new Tokens(
                Math.max(0, read - cached),
                cached,
                Math.max(number(usage, "candidatesTokenCount"), number(usage, "totalTokenCount") - read)));
        JsonNode parts = transcript.words(record.path("message"), "parts");
        List<JsonNode> asked = parts.valueStream()
                .map(part -> part.path("functionCall"))
                .filter(JsonNode::isObject)
                .toList();
        transcript.message(
                mark(record, ""),
                asked.isEmpty() ? Body.Form.REPLY : Body.Form.REMARK,
                String.join("", Fields.texts(parts)));
        for (JsonNode call : asked) {
            Dialogue.say(text(call, "name"), call.path("args"), mark(record, "\0" + text(call, "id")), transcript);
            calls.open(text(call, "id"), ToolCalls.describe(text(call, "name"), call.path("args"), transcript));
        }
    }

    private void readResult(JsonNode record, JsonNode result, Transcript transcript) {
        OpenCalls.Call call = calls.close(text(result, "id"));
        if (call == null) {
            return;
        }
        Transcript.Mark mark = mark(record, "\0" + text(result, "id"));
        String output = Fields.firstText(result.path("response"), List.of("output", "error"));
        if (Dialogue.asks(call.tool())) {
            String answers = output.startsWith(ANSWERS) ? output.substring(ANSWERS.length()) : "";
            transcript.message(
                    mark.ofThePerson(),
                    Body.Form.ANSWER,
                    ANSWER_LABEL.matcher(answers).replaceAll("").strip());
            return;
        }
        Body.Outcome outcome = text(record.path("toolCallResult"), "status").equals("cancelled")
                ? Body.Outcome.REFUSED
                : result.path("response").has("error") ? Body.Outcome.FAILED : Body.Outcome.DONE;
        int from = output.indexOf(OUTPUT);
        int until = output.lastIndexOf("\nError: ");
        ToolCalls.end(
                call,
                outcome,
                Fields.lastNumber(EXIT_CODE, output),
                from >= 0 && until > from ? output.substring(from + OUTPUT.length(), until) : output,
                mark,
                transcript);
    }

    private static String parent(JsonNode record) {
        return record.path("parentUuid").isNull() ? RewindWatch.START : text(record, "parentUuid");
    }

    private Transcript.Mark mark(JsonNode record, String part) {
        String id = text(record, "uuid");
        return new Transcript.Mark(id, Hashes.key(id, text(record, "timestamp"), part), subagent);
    }
}
