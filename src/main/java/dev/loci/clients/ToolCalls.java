package dev.loci.clients;

import static dev.loci.clients.Fields.firstText;
import static dev.loci.clients.Fields.text;

import dev.loci.model.Body;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Knows the shell, editing and to-do tools that most clients have under one name or another. */
public final class ToolCalls {
    private static final List<String> PATHS =
            List.of("file_path", "filePath", "filepath", "path", "target_file", "relativeWorkspacePath");
    private static final List<String> REMOVED = List.of("old_string", "oldString", "old_str", "old_text", "oldText");
    private static final List<String> ADDED = List.of(
            "new_string",
            "newString",
            "new_str",
            "new_text",
            "newText",
            "content",
            "contents",
            "file_text",
            "new_source",
            "changes",
            "code_edit",
            "diff");

    private ToolCalls() {}

    /** What a call asks for. */
    public static OpenCalls.Call describe(String tool, JsonNode input, Transcript transcript) {
        String path = firstText(input, PATHS);
        return switch (tool.toLowerCase(Locale.ROOT).replace("_", "")) {
            case "bash",
                    "shell",
                    "powershell",
                    "runshellcommand",
                    "runterminalcmd",
                    "runterminalcommand",
                    "runterminalcommandv2",
                    "executecommand" -> OpenCalls.Call.command(transcript, tool, text(input, "command"));
            case "edit",
                    "editor",
                    "editfile",
                    "editfilev2",
                    "editexistingfile",
                    "multiedit",
                    "replace",
                    "replaceinfile",
                    "strreplace",
                    "searchreplace",
                    "singlefindandreplace",
                    "write",
                    "writefile",
                    "writetofile",
                    "create",
                    "createnewfile" ->
                path.isEmpty()
                        ? OpenCalls.Call.other(transcript, tool, input)
                        : OpenCalls.Call.edit(transcript, tool, List.of(path), diff(input));
            case "applypatch" -> {
                String patch = text(input) + firstText(input, List.of("patchText", "patch", "input"));
                yield OpenCalls.Call.edit(transcript, tool, Patches.paths(patch), patch);
            }
            case "todowrite" -> OpenCalls.Call.todos(transcript, input.path("todos"), "content");
            case "writetodos" -> OpenCalls.Call.todos(transcript, input.path("todos"), "description");
            default ->
                path.isEmpty()
                        ? OpenCalls.Call.other(transcript, tool, input)
                        : new OpenCalls.Call(transcript.name(tool), transcript.name(path), null, null);
        };
    }

    /** Adds the entry for a call that has ended. A command counts as one if it ran, which an exit code also proves. */
    public static void end(
            OpenCalls.Call call,
            Body.Outcome outcome,
            @Nullable Integer exitCode,
            String output,
            Transcript.Mark mark,
            Transcript transcript) {
        if (call.line() != null && (outcome == Body.Outcome.DONE || exitCode != null)) {
            transcript.command(mark, call.line(), exitCode, output, "");
        } else {
            transcript.add(mark, call.ended(outcome));
        }
    }

    /** The lines that an edit takes out and puts in. */
    public static String diff(JsonNode input) {
        var diff = new StringBuilder();
        for (JsonNode edit : input.has("edits") ? input.path("edits") : List.of(input)) {
            firstText(edit, REMOVED)
                    .lines()
                    .forEach(line -> diff.append('-').append(line).append('\n'));
            firstText(edit, ADDED)
                    .lines()
                    .forEach(line -> diff.append('+').append(line).append('\n'));
        }
        return diff.toString();
    }
}
