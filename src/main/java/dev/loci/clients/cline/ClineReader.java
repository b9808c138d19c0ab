package dev.loci.clients.cline;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Dialogue;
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
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads Cline's messages, which are what its model is sent: tool results have the user's role. */
final class ClineReader implements RecordReader {
    private static final String COMMANDS_TOOL = "run_commands";
    private static final Pattern INPUT_TAGS =
            Pattern.compile("^<user_(?:input|command)[^>]{0,200}>|</user_(?:input|command)>$");
    private static final Set<String> CLIENTS_ROLES = Set.of("system", "status", "error");
    private static final Set<String> NOTICES = Set.of(
            "compaction",
            "compaction_summary",
            "completion_reminder",
            "loop_detection_notice",
            "mistake_stop_notice",
            "recovery_notice");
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
        JsonNode content = transcript.words(message, "content");
        for (String block : Fields.texts(content)) {
            if (tagged && TaggedText.isResult(block)) {
                readResult(calls.close(""), block, false, message, transcript);
            }
            readTyped(block, message, transcript);
        }
        for (JsonNode block : content) {
            if (text(block, "type").equals("tool_result")) {
                OpenCalls.Call call = calls.close(text(block, "tool_use_id"));
                String output = Fields.joinedTexts(block.path("content"));
                if (call != null && Dialogue.asks(call.tool())) {
                    boolean answered = !tagged && !subagent && !Fields.isTrue(block, "is_error");
                    String answer = answered ? output : "";
                    transcript.message(
                            marked(message, "\0" + text(block, "tool_use_id"), transcript), Body.Form.ANSWER, answer);
                } else if (call != null && call.tool().equals(COMMANDS_TOOL)) {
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

    /** What starts no run is the client's, unless it has the wrapper of typed text: then the person steered a running turn. */
    private void readTyped(String block, JsonNode message, Transcript transcript) {
        String typed = subagent
                ? ""
                : tagged ? TaggedText.typed(block) : INPUT_TAGS.matcher(block).replaceAll("");
        if (typed.isBlank()) {
            return;
        }
        JsonNode notes = message.path("metadata");
        boolean startsRun = notes.path("userRunSpan").asInt(1) != 0;
        boolean fromClient = CLIENTS_ROLES.contains(text(notes, "displayRole"))
                || NOTICES.contains(text(notes, "kind"))
                || !startsRun
                || block.startsWith("[SYSTEM] ");
        Transcript.Mark mark = marked(message, typed, transcript);
        if (!fromClient || INPUT_TAGS.matcher(block).lookingAt()) {
            transcript.message(mark, startsRun ? Body.Form.PROMPT : Body.Form.ASIDE, typed);
        }
    }

    private void readAssistant(JsonNode message, Transcript transcript) {
        readTokens(message.path("metrics"), transcript);
        if (CLIENTS_ROLES.contains(text(message.path("metadata"), "displayRole"))) {
            return;
        }
        String said = Fields.joinedTexts(transcript.words(message, "content"));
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
                default -> {
                    String tool = text(use, "name");
                    Dialogue.say(
                            tool,
                            input,
                            new Transcript.Mark(text(message, "id"), key(message, text(use, "id") + input), subagent),
                            transcript);
                    calls.open(text(use, "id"), ToolCalls.describe(tool, input, transcript));
                }
            }
        }
    }

    private static void readTokens(JsonNode metrics, Transcript transcript) {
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
            ToolCalls.end(call, outcome, null, output, marked(message, call.subject(), transcript), transcript);
        }
    }

    /** One call runs several commands, and its result names each. */
    private void readCommand(JsonNode run, JsonNode message, Transcript transcript) {
        String line = text(run, "query");
        String output = (text(run, "result") + "\n" + text(run, "error")).strip();
        Integer stated = Fields.lastNumber(EXIT_CODE, text(run, "error"));
        int exitCode = Fields.isTrue(run, "success") ? 0 : stated == null ? 1 : stated;
        transcript.command(marked(message, line, transcript), transcript.commandLine(line), exitCode, output, "");
    }

    private void say(JsonNode message, Body.Form form, String said, Transcript transcript) {
        if (!said.isBlank()) {
            transcript.message(marked(message, said, transcript), form, said);
        }
    }

    private Transcript.Mark marked(JsonNode message, String part, Transcript transcript) {
        String id = text(message, "id");
        transcript.formerKey(Hashes.key(session, id, part));
        long key = key(message, part);
        parts += id.isEmpty() ? 1 : 0;
        return new Transcript.Mark(id, key, subagent);
    }

    /** A fork keeps the ids and times of the messages that it copies. */
    private long key(JsonNode message, String part) {
        String id = text(message, "id");
        return id.isEmpty()
                ? Hashes.key(session, Integer.toString(parts), part)
                : Hashes.key(message.has("ts") ? message.path("ts").toString() : session, id, part);
    }
}
