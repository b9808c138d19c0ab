package dev.loci.clients.vscode;

import static dev.loci.clients.Fields.firstText;
import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Dialogue;
import dev.loci.clients.Fields;
import dev.loci.clients.OpenCalls;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.model.Body;
import dev.loci.model.Tokens;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads the turns of a chat. A fork gives its copies new ids, so an entry is known by its turn's time. */
final class VsCodeReader implements RecordReader {
    /** The parts of a response that are no words of the agent's. */
    private static final Set<String> SILENT = Set.of(
            "codeblockUri",
            "command",
            "confirmation",
            "elicitation",
            "elicitation2",
            "elicitationSerialized",
            "extensions",
            "hook",
            "info",
            "mcpServersStarting",
            "multiDiffData",
            "notebookEditGroup",
            "prepareToolInvocation",
            "progressMessage",
            "progressTask",
            "progressTaskSerialized",
            "pullRequest",
            "systemNotification",
            "thinking",
            "treeData",
            "warning",
            "workspaceEdit");

    /** What is left of a code block whose content became an edit. */
    private static final Pattern EMPTY_BLOCK = Pattern.compile("(?m)^`{3,}\\w*\\n\\s*`{3,}$|\\A\\s*`{3,}\\w*\\s*\\z");

    private static final int DENIED = 0;
    private static final int SKIPPED = 5;

    @Override
    public void read(JsonNode record, Transcript transcript) {
        if (record.has("request")) {
            readRequest(record.path("request"), transcript);
        } else if (record.has("response")) {
            readResponse(record.path("response"), transcript);
        } else {
            transcript.time(record.path("creationDate"));
        }
    }

    /** The editor sends a request by itself when a terminal's command ends, and for a button that was clicked. */
    private static void readRequest(JsonNode request, Transcript transcript) {
        transcript.time(request.path("timestamp"));
        JsonNode message = request.path("message");
        String typed = message.isString() ? text(message) : text(transcript.words(message, "text"));
        if (!Fields.isTrue(request, "isSystemInitiated") && !request.hasNonNull("confirmation")) {
            transcript.message(mark(request, typed), Body.Form.PROMPT, typed);
        }
    }

    private static void readResponse(JsonNode turn, Transcript transcript) {
        transcript.time(turn.path("timestamp"));
        JsonNode counts = turn.path("result").path("metadata");
        transcript.tokens(new Tokens(
                Math.max(number(turn, "promptTokens"), number(counts, "promptTokens")),
                0,
                Math.max(number(turn, "completionTokens"), number(counts, "outputTokens"))));
        var said = new StringBuilder();
        int step = 0;
        for (JsonNode part : transcript.words(turn, "response")) {
            String kind = text(part, "kind");
            switch (kind) {
                case "" -> said.append(text(transcript.words(part, "value")));
                case "markdownContent", "markdownVuln" -> said.append(text(part.path("content"), "value"));
                case "inlineReference" ->
                    said.append('`').append(reference(part)).append('`');
                case "textEditGroup" -> readEdit(part, mark(turn, "edit" + step++), transcript);
                case "toolInvocationSerialized", "questionCarousel" -> {
                    say(said, Body.Form.REMARK, turn, step, transcript);
                    Transcript.Mark mark = mark(turn, kind + step++);
                    if (kind.equals("questionCarousel")) {
                        Dialogue.say("question", part, mark, transcript);
                        Dialogue.answer(part.path(Fields.isTrue(part, "autoReply") ? "" : "data"), mark, transcript);
                    } else {
                        readCall(part, mark, transcript);
                    }
                }
                default -> {
                    if (!SILENT.contains(kind)) {
                        transcript.unknown("response/" + kind, part);
                    }
                }
            }
        }
        say(said, Body.Form.REPLY, turn, step, transcript);
    }

    private static void say(StringBuilder said, Body.Form form, JsonNode turn, int step, Transcript transcript) {
        String text = EMPTY_BLOCK.matcher(said).replaceAll("").strip();
        transcript.message(mark(turn, step + "\0" + text), form, text);
        said.setLength(0);
    }

    /** A symbol by its name, a file by the last part of its path. */
    private static String reference(JsonNode part) {
        JsonNode target = part.path("inlineReference");
        String name = text(part, "name").isEmpty() ? text(target, "name") : text(part, "name");
        String path = text(target.has("uri") ? target.path("uri") : target, "path");
        return name.isEmpty() ? path.substring(path.lastIndexOf('/') + 1) : name;
    }

    /** Only the new text is recorded. */
    private static void readEdit(JsonNode group, Transcript.Mark mark, Transcript transcript) {
        String added = group.path("edits")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .flatMap(edit -> text(edit, "text").lines())
                .map(line -> "+" + line + "\n")
                .collect(Collectors.joining());
        transcript.add(mark, transcript.edit(List.of(firstText(group.path("uri"), List.of("fsPath", "path"))), added));
    }

    private static void readCall(JsonNode call, Transcript.Mark mark, Transcript transcript) {
        JsonNode confirmed = call.path("isConfirmed");
        boolean refused = confirmed.isBoolean()
                ? !confirmed.booleanValue()
                : List.of(DENIED, SKIPPED).contains(confirmed.path("type").asInt(-1));
        JsonNode terminal = call.path("toolSpecificData");
        String line = text(terminal, "command")
                + firstText(terminal.path("commandLine"), List.of("userEdited", "toolEdited", "original"));
        JsonNode exit = terminal.path("terminalCommandState").path("exitCode");
        JsonNode subject = call.path("invocationMessage");
        String tool = text(call, "toolId");
        ToolCalls.end(
                line.isEmpty()
                        ? new OpenCalls.Call(
                                transcript.name(tool),
                                transcript.name(text(subject) + text(subject, "value")),
                                null,
                                null)
                        : OpenCalls.Call.command(transcript, transcript.name(tool), line),
                refused ? Body.Outcome.REFUSED : Body.Outcome.DONE,
                exit.isIntegralNumber() ? Integer.valueOf((int) exit.longValue()) : null,
                text(terminal.path("terminalCommandOutput"), "text"),
                mark,
                transcript);
    }

    private static Transcript.Mark mark(JsonNode turn, String part) {
        return Transcript.Mark.byTime(text(turn, "requestId"), turn.path("timestamp"), part, false);
    }
}
