package dev.loci.hook;

import dev.loci.clients.Patches;
import dev.loci.guard.GuardCheck;
import dev.loci.home.Environment;
import dev.loci.injection.Moment;
import dev.loci.injection.Occasion;
import dev.loci.model.ClientId;
import dev.loci.model.SessionId;
import dev.loci.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The few texts that we need of a hook's payload. */
final class Payload {
    /** Enough to tell what a prompt, plan or failure is about. */
    private static final int LONGEST_TEXT = 20_000;

    private static final Set<String> WANTED = Set.of(
            "hook_event_name",
            "session_id",
            "transcript_path",
            "cwd",
            "source",
            "prompt",
            "tool_name",
            "tool_response",
            "error",
            "agent_id",
            "timestamp",
            "cursor_version",
            "conversation_id",
            "workspace_roots");
    private static final Set<String> WANTED_INPUT =
            Set.of("file_path", "notebook_path", "path", "dir_path", "command", "plan");
    private static final Set<String> SHELLS =
            Set.of("Bash", "PowerShell", "run_shell_command", "Shell", "run_in_terminal");

    /** These name a path and change nothing. They come here from clients that ignore a hook's matcher. */
    private static final Set<String> READERS = Set.of("Read", "Grep", "Glob", "LS", "List", "list_dir");

    /** Those of VS Code's tools that change the file in a {@code filePath}. */
    private static final Set<String> EDITORS = Set.of(
            "create_file",
            "replace_string_in_file",
            "multi_replace_string_in_file",
            "insert_edit_into_file",
            "edit_notebook_file");

    private final List<String> filePaths = new ArrayList<>();
    private final Map<String, String> texts = new HashMap<>();

    /** A command or a patch in full, since what a guard forbids may be anywhere in it. */
    private String script = "";

    private Payload() {}

    /** Nothing if it is not a JSON object that names an event or a transcript. */
    static Optional<Payload> read(InputStream in) {
        var payload = new Payload();
        try {
            JsonScanner.scan(in, payload::add);
        } catch (IOException e) {
            return Optional.empty();
        }
        return payload.event().isEmpty() && payload.text("transcript_path").isEmpty()
                ? Optional.empty()
                : Optional.of(payload);
    }

    /** By Claude Code's name for it, which Cursor begins in lower case. */
    String event() {
        String name = text("hook_event_name");
        return name.isEmpty() || text("cursor_version").isEmpty()
                ? name
                : name.substring(0, 1).toUpperCase(Locale.ROOT).concat(name.substring(1));
    }

    /** Cursor runs hooks in a folder of its own, and writes a root on Windows as {@code /c:/shop}. */
    Path folder(Environment environment) {
        String root = text("workspace_roots").split("\n", 2)[0];
        return environment.resolve(
                !text("cwd").isEmpty()
                        ? text("cwd")
                        : root.startsWith("/") && root.startsWith(":", 2) ? root.substring(1) : root);
    }

    /** Empty if it is missing. The fields of the tool's input count as the payload's own. */
    String text(String name) {
        return texts.getOrDefault(name, "");
    }

    /** The tool call that is about to be made, by the agent or a subagent. */
    Optional<GuardCheck.Call> call(Environment environment) {
        if ((!event().equals("PreToolUse") && !event().equals("BeforeTool")) || READERS.contains(text("tool_name"))) {
            return Optional.empty();
        }
        Path folder = folder(environment).resolve(text("dir_path")).normalize();
        if (SHELLS.contains(text("tool_name"))) {
            return Optional.of(new GuardCheck.Call(script, List.of(), folder));
        }
        List<String> files = new ArrayList<>(List.of(text("file_path"), text("notebook_path"), text("path")));
        files.addAll(EDITORS.contains(text("tool_name")) ? filePaths : List.of());
        files.addAll(script.isEmpty() ? List.of() : Patches.paths(script));
        return Optional.of(new GuardCheck.Call("", files, folder));
    }

    /** Whether there is nothing else to do before this call: no context to give, and no reason to capture. */
    boolean isForGuardsAlone(Sender sender) {
        return event().equals("BeforeTool")
                || (event().equals("PreToolUse")
                        && (sender.form() != Sender.Form.CLAUDE || SHELLS.contains(text("tool_name"))));
    }

    /** What could be told to the agent now, if anything. A subagent has its task, and needs nothing more. */
    Optional<Moment> moment(ClientId client) {
        // What Gemini is given at the start it glues to the first prompt, and then drops that prompt on a resume.
        boolean harmful = client == ClientId.GEMINI && event().equals("SessionStart");
        String id = text(client == ClientId.CURSOR ? "conversation_id" : "session_id");
        if (harmful || id.isEmpty() || !text("agent_id").isEmpty()) {
            return Optional.empty();
        }
        var session = new SessionId(client, id);
        return Optional.ofNullable(
                        switch (event()) {
                            case "SessionStart" ->
                                new Moment(
                                        text("source").equals("compact") ? Occasion.COMPACT : Occasion.START,
                                        session,
                                        "");
                            case "AfterTool" ->
                                text("tool_name").equals("run_shell_command")
                                        ? new Moment(Occasion.FAILURE, session, failedOutput())
                                        : new Moment(Occasion.EDIT, session, editedFiles());
                            case "UserPromptSubmit", "BeforeAgent" ->
                                new Moment(Occasion.PROMPT, session, text("prompt"));
                            case "PreToolUse" ->
                                text("plan").isEmpty()
                                        ? new Moment(Occasion.EDIT, session, editedFiles())
                                        : new Moment(Occasion.PLAN, session, text("plan"));
                            case "PostToolUseFailure" -> new Moment(Occasion.FAILURE, session, text("error"));
                            // Codex has no event for a failure and gives no exit code, so the output has to tell.
                            case "PostToolUse" -> new Moment(Occasion.FAILURE, session, text("tool_response"));
                            default -> null;
                        })
                .filter(moment ->
                        event().equals("SessionStart") || !moment.subject().isBlank());
    }

    /** Gemini names an exit code only if it is not zero. */
    private String failedOutput() {
        return text("tool_response").contains("\nExit Code: ")
                ? text("tool_response").replace("\nOutput: ", "\n")
                : "";
    }

    private String editedFiles() {
        return text("tool_name").equals("apply_patch")
                ? String.join("\n", Patches.paths(text("command")))
                : text("file_path") + text("notebook_path");
    }

    /** A structure, such as the steps of a plan, gives all of its strings. */
    private void add(List<String> names, String value) {
        boolean input = names.size() > 1 && names.getFirst().equals("tool_input");
        String name = names.isEmpty() ? "" : names.get(input ? 1 : 0);
        // Copilot gives a patch as the whole input, and VS Code as its `input`.
        if (input ? name.equals("command") || name.equals("input") : name.equals("tool_input")) {
            script = value;
        }
        if (input && names.getLast().equals("filePath")) {
            filePaths.add(value);
        }
        if ((input ? WANTED_INPUT : WANTED).contains(name)
                && !names.getLast().equals("status")
                && text(name).length() < LONGEST_TEXT) {
            String shortened = Texts.withoutMiddle(value, LONGEST_TEXT);
            texts.put(name, texts.containsKey(name) ? text(name) + "\n" + shortened : shortened);
        }
    }
}
