package dev.loci.clients.claude;

import static dev.loci.clients.Fields.isTrue;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import dev.loci.clients.OpenCalls;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.model.Body;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Pairs Claude Code's tool calls with their results, which can also hold the person's words. */
final class ClaudeTools {
    private static final Pattern EXIT_CODE = Pattern.compile("(?:Error: )?Exit code (\\d{1,9})\\s*");
    private static final Pattern ANSWER = Pattern.compile("\"=\"(.*?)\"(?:, \"|\\. You can now|$)", Pattern.DOTALL);
    private static final List<String> REFUSALS =
            List.of("The user doesn't want to proceed", "The user doesn't want to take this action");
    private static final String REASON = "the user said:";
    private static final String QUESTION_TOOL = "AskUserQuestion";

    private final OpenCalls calls = new OpenCalls();
    private final TaskList tasks = new TaskList();

    void call(JsonNode block, Transcript.Mark mark, Transcript transcript) {
        String tool = text(block, "name");
        JsonNode input = block.path("input");
        calls.open(
                text(block, "id"),
                switch (tool) {
                    case "Bash", "PowerShell" -> OpenCalls.Call.command(transcript, tool, text(input, "command"));
                    case "Edit", "MultiEdit", "Write", "NotebookEdit" ->
                        OpenCalls.Call.edit(
                                transcript,
                                tool,
                                List.of(Fields.firstText(input, List.of("file_path", "notebook_path"))),
                                ToolCalls.diff(input));
                    case "ExitPlanMode", "exit_plan_mode" -> {
                        transcript.message(mark, Body.Form.PLAN, text(input, "plan"));
                        yield OpenCalls.Call.other(transcript, Body.Call.PLAN, input);
                    }
                    case "TodoWrite" -> OpenCalls.Call.todos(transcript, input.path("todos"), "content");
                    case "TaskUpdate" -> {
                        tasks.updated(input);
                        yield tasks.asCall();
                    }
                    case QUESTION_TOOL -> {
                        transcript.message(mark, Body.Form.QUESTION, Fields.questions(input.path("questions")));
                        yield OpenCalls.Call.other(transcript, tool, input);
                    }
                    default -> OpenCalls.Call.other(transcript, tool, input);
                });
    }

    void result(JsonNode block, JsonNode details, Transcript.Mark mark, Transcript transcript) {
        OpenCalls.Call call = calls.close(text(block, "tool_use_id"));
        String output = Fields.joinedTexts(block.path("content"));
        boolean failed = isTrue(block, "is_error");
        if (failed && Fields.startsWithAny(output, REFUSALS)) {
            readRefusal(call, output, mark, transcript);
        } else if (call == null ? details.has("questions") : call.tool().equals(QUESTION_TOOL)) {
            transcript.message(mark, Body.Form.ANSWER, failed ? "" : answers(details, output));
        } else if (call != null && call.line() != null) {
            readCommand(call.line(), InjectedText.strip(output), failed, details, mark, transcript);
        } else if (call != null && call.tool().equals("TaskCreate") && details.has("task")) {
            tasks.created(details.path("task"), transcript);
            transcript.add(mark, tasks.asCall().ended(Body.Outcome.DONE));
        } else if (call != null) {
            transcript.add(mark, call.ended(failed ? Body.Outcome.FAILED : Body.Outcome.DONE));
        }
    }

    private static void readRefusal(
            OpenCalls.@Nullable Call call, String output, Transcript.Mark mark, Transcript transcript) {
        if (call != null) {
            transcript.add(mark, call.ended(Body.Outcome.REFUSED));
        }
        int reason = output.indexOf(REASON);
        if (reason >= 0) {

            transcript.message(
                    mark.ofThePerson(),
                    Body.Form.REFUSAL,
                    output.substring(reason + REASON.length()).strip());
        }
    }

    private static void readCommand(
            String line, String output, boolean failed, JsonNode details, Transcript.Mark mark, Transcript transcript) {
        String commit = text(details.path("gitOperation").path("commit"), "sha");
        Matcher code = EXIT_CODE.matcher(output);
        if (failed && code.lookingAt()) {
            transcript.command(mark, line, Integer.valueOf(code.group(1)), output.substring(code.end()), commit);
        } else if (failed) {
            // Old versions mark a failure without its code.
            transcript.command(mark, line, 1, output, commit);
        } else {
            boolean unfinished = details.hasNonNull("backgroundTaskId") || isTrue(details, "interrupted");
            transcript.command(mark, line, unfinished ? null : 0, output, commit);
        }
    }

    private static String answers(JsonNode details, String output) {
        if (!details.has("answers")) {
            return ANSWER.matcher(output)
                    .results()
                    .map(answer -> answer.group(1))
                    .collect(Collectors.joining("\n"));
        }
        var answers = new StringJoiner("\n");
        details.path("answers").forEach(answer -> answers.add(String.join(", ", Fields.texts(answer))));
        details.path("annotations").forEach(annotation -> answers.add(text(annotation, "notes")));
        return answers.toString().strip();
    }
}
