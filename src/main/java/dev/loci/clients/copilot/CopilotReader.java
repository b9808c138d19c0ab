package dev.loci.clients.copilot;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import dev.loci.clients.OpenCalls;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Tokens;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads Copilot CLI's events. */
final class CopilotReader implements RecordReader {
    private static final List<String> BOOKKEEPING = List.of(
            "session.",
            "hook.",
            "system.",
            "permission.",
            "skill.",
            "subagent.",
            "tool.",
            "assistant.turn_",
            "assistant.reasoning",
            "assistant.intent",
            "assistant.usage",
            "abort");
    private static final Pattern EXIT_CODE = Pattern.compile("<[^<>\\n]{0,80} with exit code (\\d{1,9})>");
    private static final Pattern ANSWER_LABEL = Pattern.compile("^User (?:responded|selected): ");
    private static final String QUESTION_TOOL = "ask_user";

    private final OpenCalls calls = new OpenCalls();
    private Tokens counted = Tokens.NONE;

    @Override
    public void read(JsonNode record, Transcript transcript) {
        transcript.time(record.path("timestamp"));
        JsonNode data = record.path("data");
        String id = text(record, "id");
        boolean subagent = record.hasNonNull("agentId") || data.hasNonNull("parentToolCallId");
        String type = text(record, "type");
        var mark = new Transcript.Mark(id, Hashes.key(id, type, text(record, "timestamp")), subagent);
        switch (type) {
            case "user.message" -> {
                // With a source, it is a skill's body, a notification or another agent's task.
                if (!subagent && List.of("", "user").contains(text(data, "source"))) {
                    transcript.message(mark, Body.Form.PROMPT, text(data, "content"));
                }
            }
            case "assistant.message" ->
                transcript.message(
                        mark,
                        data.path("toolRequests").isEmpty() ? Body.Form.REPLY : Body.Form.REMARK,
                        text(data, "content"));
            case "tool.execution_start" -> calls.open(text(data, "toolCallId"), readCall(data, mark, transcript));
            case "tool.execution_complete" -> readResult(data, mark, transcript);
            case "session.start", "session.resume" -> transcript.branch(text(data.path("context"), "branch"));
            case "session.context_changed" -> transcript.branch(text(data, "branch"));
            case "session.title_changed" -> transcript.title(text(data, "title"), false);
            case "session.shutdown" -> readTokens(data.path("modelMetrics"), transcript);
            default -> {
                if (!Fields.startsWithAny(type, BOOKKEEPING)) {
                    transcript.unknown(type);
                }
            }
        }
    }

    private static OpenCalls.Call readCall(JsonNode data, Transcript.Mark mark, Transcript transcript) {
        String tool = text(data, "toolName");
        JsonNode input = data.path("arguments");
        if (tool.equals("exit_plan_mode")) {
            transcript.message(mark, Body.Form.PLAN, text(input, "summary"));
            return OpenCalls.Call.other(transcript, Body.Call.PLAN, input);
        }
        if (tool.equals(QUESTION_TOOL)) {
            transcript.message(
                    mark,
                    Body.Form.QUESTION,
                    text(input, "question")
                            + Fields.texts(input.path("choices")).stream()
                                    .map(choice -> "\n- " + choice)
                                    .collect(Collectors.joining()));
        }
        return ToolCalls.describe(tool, input, transcript);
    }

    private void readResult(JsonNode data, Transcript.Mark mark, Transcript transcript) {
        OpenCalls.Call call = calls.close(text(data, "toolCallId"));
        if (call == null) {
            return;
        }
        String output = InjectedText.strip(text(data.path("result"), "content"));
        var answer = ANSWER_LABEL.matcher(output);
        if (call.tool().equals(QUESTION_TOOL) && answer.find()) {
            transcript.message(mark, Body.Form.ANSWER, output.substring(answer.end()));
            return;
        }
        boolean refused = List.of("rejected", "denied").contains(text(data.path("error"), "code"))
                || (call.tool().equals(Body.Call.PLAN) && !output.startsWith("Plan approved"));
        ToolCalls.end(
                call,
                refused
                        ? Body.Outcome.REFUSED
                        : Fields.isTrue(data, "success") ? Body.Outcome.DONE : Body.Outcome.FAILED,
                Fields.lastNumber(EXIT_CODE, output),
                EXIT_CODE.matcher(output).replaceAll("").strip(),
                mark,
                transcript);
    }

    /** Each shutdown has the totals of the whole session, earlier runs included. A lower figure is a fresh count. */
    private void readTokens(JsonNode models, Transcript transcript) {
        Tokens total = models.valueStream()
                .map(model -> model.path("usage"))
                .map(usage -> new Tokens(
                        Math.max(0, number(usage, "inputTokens") - number(usage, "cacheReadTokens")),
                        number(usage, "cacheReadTokens"),
                        number(usage, "outputTokens")))
                .reduce(Tokens.NONE, Tokens::plus);
        Tokens added = total.minus(counted);
        transcript.tokens(added.input() < 0 || added.cached() < 0 || added.output() < 0 ? total : added);
        counted = total;
    }
}
