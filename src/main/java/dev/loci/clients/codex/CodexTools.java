package dev.loci.clients.codex;

import static dev.loci.clients.Fields.text;
import static java.util.Objects.requireNonNull;

import dev.loci.clients.Dialogue;
import dev.loci.clients.Fields;
import dev.loci.clients.OpenCalls;
import dev.loci.clients.Patches;
import dev.loci.clients.Transcript;
import dev.loci.model.Body;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads Codex's commands, edits and other calls: whole items in paginated files, calls and their outputs in older ones. */
final class CodexTools {
    private static final Set<String> SHELLS = Set.of("exec_command", "shell", "shell_command", "container.exec");
    private static final Set<String> SILENT = Set.of(
            "additional_tools",
            "agent_message",
            "compaction",
            "compaction_summary",
            "configuration_update",
            "context_compaction",
            "ghost_snapshot",
            "image_generation_call",
            "message",
            "reasoning",
            "tool_search_call",
            "tool_search_output",
            "web_search_call");
    private static final Pattern EXIT_CODE =
            Pattern.compile("^(?:Process exited with code|Exit code:) (-?\\d{1,9})", Pattern.MULTILINE);
    private static final Pattern RUNNING =
            Pattern.compile("^Process running with session ID (\\d{1,18})", Pattern.MULTILINE);
    private static final String OUTPUT_HEADING = "\nOutput:\n";
    private static final String QUESTION_TOOL = "request_user_input";
    private static final String PASSING_QUESTION_TOOL = "request_user_input_async";
    private static final String TODO_TOOL = "update_plan";
    private static final String POLL_TOOL = "write_stdin";

    private final OpenCalls calls = new OpenCalls();

    /** Commands that outlived their call, by process id; a later poll or event tells how they ended. */
    private final OpenCalls running = new OpenCalls();

    private final Switches switches = new Switches();

    private boolean asking;

    /** Whether a question was just put, which the client then repeats as a message. */
    boolean isAsking() {
        return asking;
    }

    void header(JsonNode header) {
        switches.header(header);
    }

    void item(JsonNode item, Transcript.Mark mark, Transcript transcript) {
        Body.Outcome outcome = switch (text(item, "status")) {
            case "failed" -> Body.Outcome.FAILED;
            case "declined" -> Body.Outcome.REFUSED;
            default -> Body.Outcome.DONE;
        };
        switch (text(item, "type")) {
            case "CommandExecution" -> {
                var call = OpenCalls.Call.command(transcript, "shell", commandLine(item.path("command")));
                if (outcome == Body.Outcome.REFUSED) {
                    transcript.add(mark, call.ended(outcome));
                } else {
                    switches.started(requireNonNull(call.line()), text(item, "cwd"));
                    ran(call, exitCode(item), text(item, "aggregated_output"), mark, transcript);
                }
            }
            case "FileChange" -> {
                JsonNode changes = item.path("changes");
                var diff = new StringJoiner("\n");
                changes.forEach(change -> diff.add(diff(change)));
                transcript.add(
                        mark,
                        OpenCalls.Call.edit(
                                        transcript,
                                        "apply_patch",
                                        List.copyOf(changes.propertyNames()),
                                        diff.toString())
                                .ended(outcome));
            }
            default ->
                transcript.add(
                        mark,
                        OpenCalls.Call.other(
                                        transcript,
                                        text(item, "server") + "." + text(item, "tool"),
                                        item.path("arguments"))
                                .ended(outcome));
        }
    }

    /** A file that is added or deleted comes whole, without the signs of a diff. */
    private static String diff(JsonNode change) {
        String sign = text(change, "type").equals("delete") ? "-" : "+";
        return change.has("unified_diff")
                ? text(change, "unified_diff")
                : text(change, "content").lines().map(line -> sign + line).collect(Collectors.joining("\n"));
    }

    void responseItem(JsonNode item, boolean paginated, Transcript.Mark mark, Transcript transcript) {
        String type = text(item, "type");
        switch (type) {
            case "function_call", "custom_tool_call" -> {
                // In a paginated file the items say what ran, and a call can be a script that ran many things.
                if (text(item, "name").equals(PASSING_QUESTION_TOOL)) {
                    Dialogue.say(PASSING_QUESTION_TOOL, Fields.nested(text(item, "arguments")), mark, transcript);
                    asking = true;
                } else if (!paginated || List.of(QUESTION_TOOL, TODO_TOOL).contains(text(item, "name"))) {
                    calls.open(mark.id(), call(item, mark, transcript));
                }
            }
            case "local_shell_call" ->
                calls.open(
                        mark.id(),
                        OpenCalls.Call.command(
                                transcript,
                                "shell",
                                commandLine(item.path("action").path("command"))));
            case "function_call_output", "custom_tool_call_output" -> output(item.path("output"), mark, transcript);
            default -> {
                if (!SILENT.contains(type)) {
                    transcript.unknown("response_item/" + type);
                }
            }
        }
    }

    void commandEnded(JsonNode event, Transcript.Mark mark, Transcript transcript) {
        OpenCalls.Call call = calls.close(mark.id());
        call = call == null ? running.close(text(event, "process_id")) : call;
        if (call != null) {
            ran(call, exitCode(event), text(event, "aggregated_output"), mark, transcript);
        }
    }

    private OpenCalls.Call call(JsonNode item, Transcript.Mark mark, Transcript transcript) {
        String tool = text(item, "name");
        JsonNode input = Fields.nested(text(item, "arguments"));
        String line =
                SHELLS.contains(tool) ? commandLine(input.has("cmd") ? input.path("cmd") : input.path("command")) : "";
        if (tool.equals("apply_patch") || line.startsWith("apply_patch")) {
            String patch = line + text(item, "input") + text(input, "input");
            return OpenCalls.Call.edit(transcript, "apply_patch", Patches.paths(patch), patch);
        }
        if (tool.equals(QUESTION_TOOL)) {
            transcript.message(mark, Body.Form.QUESTION, Fields.questions(input.path("questions")));
            boolean secret =
                    input.path("questions").valueStream().anyMatch(question -> Fields.isTrue(question, "isSecret"));
            return new OpenCalls.Call(secret ? "request_secret" : tool, "", null, null);
        }
        if (tool.equals(TODO_TOOL)) {
            return OpenCalls.Call.todos(transcript, input.path("plan"), "step");
        }
        if (tool.equals(POLL_TOOL)) {
            return new OpenCalls.Call(tool, String.valueOf(Fields.number(input, "session_id")), null, null);
        }
        switches.started(transcript.commandLine(line), text(input, "workdir"));
        return SHELLS.contains(tool)
                ? OpenCalls.Call.command(transcript, tool, line)
                : OpenCalls.Call.other(transcript, tool, input);
    }

    private void output(JsonNode content, Transcript.Mark mark, Transcript transcript) {
        asking = false;
        OpenCalls.Call call = calls.close(mark.id());
        if (call == null) {
            return;
        }
        String whole = content.isObject() ? text(content, "content") : Fields.joinedTexts(content);
        if (call.tool().equals(QUESTION_TOOL)) {
            var answers = new StringJoiner("\n");
            Fields.nested(whole)
                    .path("answers")
                    .forEach(answer -> Fields.texts(answer.path("answers")).forEach(answers::add));
            transcript.message(mark.ofThePerson(), Body.Form.ANSWER, answers.toString());
            return;
        }
        Output output = Output.of(whole);
        if (call.tool().equals(POLL_TOOL)) {
            OpenCalls.Call polled = output.exitCode() == null ? null : running.close(call.subject());
            if (polled != null) {
                ran(polled, output.exitCode(), output.text(), mark, transcript);
            }
        } else if (output.exitCode() == null
                && (whole.contains("rejected by user") || whole.startsWith("aborted by user"))) {
            transcript.add(mark, call.ended(Body.Outcome.REFUSED));
        } else if (call.line() == null) {
            boolean failed = output.exitCode() == null
                    ? whole.startsWith("apply_patch verification failed")
                    : output.exitCode() != 0;
            transcript.add(mark, call.ended(failed ? Body.Outcome.FAILED : Body.Outcome.DONE));
        } else if (output.process() != null) {
            running.open(output.process(), call);
        } else {
            ran(call, output.exitCode(), output.text(), mark, transcript);
        }
    }

    private void ran(
            OpenCalls.Call call,
            @Nullable Integer exitCode,
            String output,
            Transcript.Mark mark,
            Transcript transcript) {
        if (call.line() == null) {
            transcript.add(
                    mark, call.ended(exitCode == null || exitCode == 0 ? Body.Outcome.DONE : Body.Outcome.FAILED));
        } else {
            switches.ended(call.line(), output, transcript);
            transcript.command(mark, call.line(), exitCode, output, "");
        }
    }

    /** A tool's output, which is either JSON inside a string or text under a few lines about the process. */
    private record Output(
            String text,
            @Nullable Integer exitCode,
            @Nullable String process) {
        static Output of(String whole) {
            JsonNode json = whole.startsWith("{\"output\"") ? Fields.nested(whole) : MissingNode.getInstance();
            if (json.has("metadata")) {
                return new Output(Fields.text(json, "output"), CodexTools.exitCode(json.path("metadata")), null);
            }
            int heading = whole.indexOf(OUTPUT_HEADING);
            String head = heading < 0 ? whole : whole.substring(0, heading);
            Matcher exited = EXIT_CODE.matcher(head);
            Matcher process = RUNNING.matcher(head);
            return new Output(
                    heading < 0 ? whole : whole.substring(heading + OUTPUT_HEADING.length()),
                    exited.find() ? Integer.valueOf(exited.group(1)) : null,
                    process.find() ? process.group(1) : null);
        }
    }

    private static @Nullable Integer exitCode(JsonNode result) {
        return result.path("exit_code").isIntegralNumber() ? (int) Fields.number(result, "exit_code") : null;
    }

    /** The command without the shell that wraps it. */
    private static String commandLine(JsonNode command) {
        List<String> words = Fields.texts(command);
        return words.size() == 3 && List.of("-c", "-lc", "-Command").contains(words.get(1))
                ? words.get(2)
                : String.join(" ", words);
    }
}
