package dev.loci.clients.gemini;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Dialogue;
import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import dev.loci.clients.RecordReader;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Reads Gemini CLI's log of changes. A message is written again as its tool calls progress, so each of its parts counts the
 * first time that it is complete. Patches change what the model is sent, not what was said, and are passed over.
 */
final class GeminiReader implements RecordReader {
    private static final int MOST_PARTS = 256;
    private static final int MOST_TURNS = 2_000;
    private static final List<String> CLIENT_OPENINGS =
            List.of("<session_context>", "<state_snapshot>", "<scratchpad>");
    private static final List<String> STEERING =
            List.of("User steering update:\n<user_input>", "User hints:\n<user_input>");
    private static final Pattern EXIT_CODE = Pattern.compile("^Exit Code: (\\d{1,9})$", Pattern.MULTILINE);
    private static final Pattern WRAPPING = Pattern.compile(
            "^(?:</?untrusted_context>|Exit Code: .*|Process Group PGID: .*)$\\n?|^Output: ", Pattern.MULTILINE);

    /** After a compression the summary and the latest turns are written again under new ids, with no change between them. */
    private enum Replay {
        NO,
        MAY_FOLLOW,
        RUNNING
    }

    private final boolean subagent;
    private final LinkedHashSet<Long> counted = new LinkedHashSet<>();
    private final LinkedHashMap<Long, Long> promptOrdinals = new LinkedHashMap<>();
    private Replay replay = Replay.NO;
    private boolean spoken;

    GeminiReader(boolean subagent) {
        this.subagent = subagent;
    }

    @Override
    public void read(JsonNode record, Transcript transcript) {
        if (record.has("type")) {
            readMessage(record, transcript);
        } else {
            readChange(record, transcript);
        }
        // Every start and every resume makes a file, which may never hold more than the client's own preamble.
        transcript.run(subagent ? Summary.Run.SUBAGENT : spoken ? Summary.Run.INTERACTIVE : Summary.Run.HOUSEKEEPING);
    }

    private void readChange(JsonNode record, Transcript transcript) {
        JsonNode set = record.path("$set");
        transcript.title(text(set, "summary"), false);
        if (!spoken) {
            // Later, such a list only repeats what the file holds already.
            replay = Replay.MAY_FOLLOW;
            set.path("messages").forEach(message -> readMessage(message, transcript));
        }
        replay = set.has("sessionId") ? Replay.MAY_FOLLOW : Replay.NO;
        if (record.has("$rewindTo")) {
            Long from = promptOrdinals.get(Hashes.key(text(record, "$rewindTo")));
            if (from != null) {
                transcript.rewind(from);
            }
        } else if (record.has("sessionId")) {
            transcript.time(record.path("startTime"));
        } else if (!record.has("$set") && !record.has("$patch")) {
            transcript.unknown(record.propertyNames().stream().findFirst().orElse(""));
        }
    }

    private void readMessage(JsonNode message, Transcript transcript) {
        String said = said(
                message.has("displayContent")
                        ? message.path("displayContent")
                        : text(message, "type").equals("user")
                                ? transcript.words(message, "content")
                                : message.path("content"));
        boolean fromClient = Fields.startsWithAny(said, CLIENT_OPENINGS);
        if (replay == Replay.MAY_FOLLOW) {
            replay = spoken && (fromClient || said.contains("</state_snapshot>")) ? Replay.RUNNING : Replay.NO;
        }
        if (replay == Replay.RUNNING) {
            return;
        }
        transcript.time(message.path("timestamp"));
        switch (text(message, "type")) {
            case "user" -> {
                if (!subagent && Fields.startsWithAny(said, STEERING)) {
                    transcript.formerKey(mark(message, said).key());
                    say(message, Body.Form.ASIDE, Fields.element(said, "user_input"), transcript);
                } else if (!subagent && !fromClient && say(message, Body.Form.PROMPT, said, transcript)) {
                    promptOrdinals.put(Hashes.key(text(message, "id")), transcript.ordinal());
                    if (promptOrdinals.size() > MOST_TURNS) {
                        promptOrdinals.pollFirstEntry();
                    }
                }
            }
            case "gemini" -> {
                readTokens(message, transcript);
                say(
                        message,
                        message.path("toolCalls").isEmpty() ? Body.Form.REPLY : Body.Form.REMARK,
                        said,
                        transcript);
                message.path("toolCalls").forEach(call -> readCall(message, call, transcript));
            }
            case "info", "warning", "error" -> {}
            default -> transcript.unknown(text(message, "type"));
        }
    }

    private boolean say(JsonNode message, Body.Form form, String said, Transcript transcript) {
        Transcript.Mark mark = mark(message, said);
        boolean fresh = !said.isBlank() && isNew(mark);
        if (fresh) {
            transcript.message(mark, form, said);
            spoken = true;
        }
        return fresh;
    }

    private void readTokens(JsonNode message, Transcript transcript) {
        JsonNode tokens = message.path("tokens");
        if (tokens.isObject() && isNew(mark(message, "\0tokens"))) {
            transcript.tokens(new Tokens(
                    Math.max(0, number(tokens, "input") - number(tokens, "cached")) + number(tokens, "tool"),
                    number(tokens, "cached"),
                    number(tokens, "output") + number(tokens, "thoughts")));
        }
    }

    private void readCall(JsonNode message, JsonNode call, Transcript transcript) {
        Body.Outcome outcome = switch (text(call, "status")) {
            case "success" -> Body.Outcome.DONE;
            case "error" -> Body.Outcome.FAILED;
            case "cancelled" -> Body.Outcome.REFUSED;
            default -> null;
        };
        Transcript.Mark mark = mark(message, "\0" + text(call, "id"));
        if (outcome == null || !isNew(mark)) {
            return;
        }
        String output = InjectedText.strip(
                text(call.path("result").path(0).path("functionResponse").path("response"), "output"));
        if (Dialogue.asks(text(call, "name"))) {
            Dialogue.say(text(call, "name"), call.path("args"), mark, transcript);
            Dialogue.answer(Fields.nested(output).path("answers"), mark, transcript);
            return;
        }
        if (outcome == Body.Outcome.DONE && Dialogue.say(text(call, "name"), call.path("args"), mark, transcript)) {
            return;
        }
        // A command that fails is still a successful call, and one that passes has no exit code in its output.
        Integer exitCode = Fields.lastNumber(EXIT_CODE, output);
        if (exitCode == null && outcome == Body.Outcome.DONE && !Fields.isTrue(call.path("args"), "is_background")) {
            exitCode = 0;
        }
        ToolCalls.end(
                ToolCalls.describe(text(call, "name"), call.path("args"), transcript),
                outcome,
                exitCode,
                WRAPPING.matcher(output).replaceAll("").strip(),
                mark,
                transcript);
    }

    private static String said(JsonNode content) {
        return (content.isArray() ? content.valueStream() : List.of(content).stream())
                .filter(part -> !Fields.isTrue(part, "thought"))
                .map(part -> InjectedText.strip(text(part) + text(part, "text")))
                .filter(part -> !part.isBlank())
                .collect(Collectors.joining("\n\n"));
    }

    private boolean isNew(Transcript.Mark mark) {
        if (counted.size() > MOST_PARTS) {
            counted.removeFirst();
        }
        return counted.add(mark.key());
    }

    /** The same in an old document and in the log that resuming it makes. */
    private Transcript.Mark mark(JsonNode message, String part) {
        String id = text(message, "id");
        return new Transcript.Mark(id, Hashes.key(id, text(message, "timestamp"), part), subagent);
    }
}
