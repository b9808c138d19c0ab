package dev.loci.clients.cline;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.OpenCalls;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads Cline's messages, which are what its model is sent: tool results have the user's role. */
final class ClineReader implements RecordReader {
    private static final String COMMANDS_TOOL = "run_commands";
    private static final Pattern INPUT_TAGS =
            Pattern.compile("^<user_(?:input|command)[^>]{0,200}>|</user_(?:input|command)>$");
    private static final Pattern EXIT_CODE = Pattern.compile("(?:exited with|exit) code (\\d{1,9})");

    private final String session;
    private final boolean subagent;

    /** Whether the editor extension wrote the file; see {@link TaggedText}. */
    private final boolean tagged;

    private final OpenCalls calls = new OpenCalls();
    private int parts;

    ClineReader(String session, boolean subagent, boolean tagged) {
        this.session = session;
        this.subagent = subagent;
        this.tagged = tagged;
    }

    @Override
    public void read(JsonNode message, Transcript transcript) {
        transcript.run(subagent ? Summary.Run.SUBAGENT : Summary.Run.INTERACTIVE);
        transcript.time(message.path("ts"));
        switch (text(message, "role")) {
            case "user" -> readUser(message, transcript);
            case "assistant" -> readAssistant(message, transcript);
            default -> transcript.unknown(text(message, "role"));
        }
    }

    private void readUser(JsonNode message, Transcript transcript) {
        JsonNode content = message.path("content");
        for (String block : Fields.texts(content)) {
            if (tagged && TaggedText.isResult(block)) {
                readResult(calls.close(""), block, false, message, transcript);
            }
            say(message, Body.Form.PROMPT, subagent ? "" : typed(block), transcript);
        }
        for (JsonNode block : content) {
            if (text(block, "type").equals("tool_result")) {
                OpenCalls.Call call = calls.close(text(block, "tool_use_id"));
                String output = Fields.joinedTexts(block.path("content"));
                if (call != null && call.tool().equals(COMMANDS_TOOL)) {
                    block.path("content").forEach(run -> readCommand(run, message, transcript));
                } else {
                    boolean failed = Fields.isTrue(block, "is_error")
                            || !Fields.nested(output).path("success").asBoolean(true);
                    readResult(call, output, failed, message, transcript);
                }
                say(message, Body.Form.PROMPT, tagged && !subagent ? TaggedText.typed(output) : "", transcript);
            }
        }
    }

    private String typed(String block) {
        return tagged ? TaggedText.typed(block) : INPUT_TAGS.matcher(block).replaceAll("");
    }

    private void readAssistant(JsonNode message, Transcript transcript) {
        String said = Fields.joinedTexts(message.path("content"));
        List<JsonNode> uses = tagged && TaggedText.call(said).isPresent()
                ? List.of(TaggedText.call(said).get())
                : message.path("content")
                        .valueStream()
                        .filter(block -> text(block, "type").equals("tool_use"))
                        .toList();
        say(
                message,
                uses.isEmpty() ? Body.Form.REPLY : Body.Form.REMARK,
                tagged ? TaggedText.prose(said) : said,
                transcript);
        for (JsonNode use : uses) {
            JsonNode input = use.path("input");
            switch (text(use, "name")) {
                case "attempt_completion" -> say(message, Body.Form.REPLY, text(input, "result"), transcript);
                case "plan_mode_respond" -> say(message, Body.Form.REPLY, text(input, "response"), transcript);
                case "ask_followup_question" -> say(message, Body.Form.QUESTION, text(input, "question"), transcript);
                default -> calls.open(text(use, "id"), ToolCalls.describe(text(use, "name"), input, transcript));
            }
        }
        JsonNode metrics = message.path("metrics");
        long cached = number(metrics, "cacheReadTokens");
        transcript.tokens(new Tokens(
                Math.max(0, number(metrics, "inputTokens") - cached), cached, number(metrics, "outputTokens")));
    }

    private void readResult(
            OpenCalls.@Nullable Call call, String output, boolean failed, JsonNode message, Transcript transcript) {
        if (call != null) {
            // The extension puts a result's heading in one block and its text in the next.
            String all = tagged ? output + Fields.joinedTexts(message.path("content")) : output;
            Body.Outcome outcome = all.contains("The user denied this operation")
                    ? Body.Outcome.REFUSED
                    : failed || all.contains("The tool execution failed") ? Body.Outcome.FAILED : Body.Outcome.DONE;
            ToolCalls.end(call, outcome, null, output, mark(message, call.subject()), transcript);
        }
    }

    /** One call runs several commands, and its result names each. */
    private void readCommand(JsonNode run, JsonNode message, Transcript transcript) {
        String line = text(run, "query");
        String output = (text(run, "result") + "\n" + text(run, "error")).strip();
        Integer stated = Fields.lastNumber(EXIT_CODE, text(run, "error"));
        int exitCode = Fields.isTrue(run, "success") ? 0 : stated == null ? 1 : stated;
        transcript.command(mark(message, line), transcript.commandLine(line), exitCode, output, "");
    }

    private void say(JsonNode message, Body.Form form, String said, Transcript transcript) {
        if (!said.isBlank()) {
            transcript.message(mark(message, said), form, said);
        }
    }

    private Transcript.Mark mark(JsonNode message, String part) {
        String id = text(message, "id");
        return new Transcript.Mark(
                id, Hashes.key(session, id.isEmpty() ? Integer.toString(parts++) : id, part), subagent);
    }
}
