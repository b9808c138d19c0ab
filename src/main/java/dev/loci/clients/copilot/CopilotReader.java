package dev.loci.clients.copilot;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Dialogue;
import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import dev.loci.clients.OpenCalls;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import java.util.List;
import java.util.regex.Pattern;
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
            "abort",
            "external_tool.",
            "mcp.",
            "model.",
            "elicitation.",
            "user_input.",
            "exit_plan_mode.",
            "command.");
    private static final Pattern EXIT_CODE = Pattern.compile("<[^<>\\n]{0,80} with exit code (\\d{1,9})>");
    private static final Pattern ANSWER_LABEL = Pattern.compile("^User (?:responded|selected): ");
    private static final String QUESTION_TOOL = "ask_user";

    private final OpenCalls calls = new OpenCalls();
    private final RunTotals totals = new RunTotals();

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
                if (Fields.isTrue(data, "isAutopilotContinuation")) {
                    transcript.formerKey(mark.key());
                } else if (!subagent && List.of("", "user").contains(text(data, "source"))) {
                    transcript.message(mark, Body.Form.PROMPT, text(transcript.words(data, "content")));
                }
            }
            case "assistant.message" -> {
                totals.replied(number(data, "outputTokens"));
                String said = text(
                        data.path("toolRequests").isEmpty() ? transcript.words(data, "content") : data.path("content"));

                transcript.message(
                        mark, data.path("toolRequests").isEmpty() ? Body.Form.REPLY : Body.Form.REMARK, said);
            }
            case "session.task_complete" -> transcript.result(mark, text(data, "summary"));
            case "tool.execution_start" -> calls.open(text(data, "toolCallId"), readCall(data, mark, transcript));
            case "tool.execution_complete" -> readResult(data, mark, transcript);
            case "session.start", "session.resume" -> transcript.branch(text(data.path("context"), "branch"));
            case "session.context_changed" -> transcript.branch(text(data, "branch"));
            case "session.title_changed" -> transcript.title(text(data, "title"), false);
            case "session.shutdown" -> transcript.tokens(totals.added(data.path("modelMetrics")));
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
        Dialogue.say(tool, input, mark, transcript);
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
}
