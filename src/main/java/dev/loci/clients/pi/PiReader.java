package dev.loci.clients.pi;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Element;
import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import dev.loci.clients.OpenCalls;
import dev.loci.clients.RecordReader;
import dev.loci.clients.RewindWatch;
import dev.loci.clients.ToolCalls;
import dev.loci.clients.Transcript;
import dev.loci.model.Body;
import dev.loci.model.Tokens;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads pi's entries. They form a tree, and a fork copies them with their ids and times. */
final class PiReader implements RecordReader {
    private static final Set<String> BOOKKEEPING = Set.of(
            "session", "compaction", "branch_summary", "context_edit", "custom", "custom_message", "label", "usage");
    private static final Set<String> CLIENTS_ROLES =
            Set.of("system", "bashExecution", "custom", "hookMessage", "branchSummary", "compactionSummary");
    private static final Pattern ATTACHED = InjectedText.tags("file(?= name=)");
    private static final Pattern SKILL = Pattern.compile("<skill name=\"([^\"]{1,200})\" location=");
    private static final Pattern EXIT_CODE = Pattern.compile("Command exited with code (\\d{1,9})\\z");

    private final OpenCalls calls = new OpenCalls();
    private final RewindWatch turns = new RewindWatch();

    /** Whether the agent has more to do in its turn. */
    private boolean working;

    @Override
    public void read(JsonNode entry, Transcript transcript) {
        transcript.time(entry.path("timestamp"));
        readUsage(entry.path("usage"), transcript);
        String type = text(entry, "type");
        turns.branchOff(parent(entry), transcript);
        if (type.equals("message")) {
            readMessage(entry, transcript);
        } else if (type.equals("session_info")) {
            transcript.title(text(entry, "name"), true);
        } else if (!BOOKKEEPING.contains(type)) {
            transcript.unknown(type);
        }
        turns.passed(type.equals("session") ? RewindWatch.START : text(entry, "id"));
    }

    private void readMessage(JsonNode entry, Transcript transcript) {
        JsonNode message = entry.path("message");
        readUsage(message.path("usage"), transcript);
        String role = text(message, "role");
        switch (role) {
            case "user" -> {
                String typed = typed(Fields.joinedTexts(transcript.words(message, "content")));
                turns.begin(parent(entry), transcript);
                transcript.message(mark(entry), working ? Body.Form.ASIDE : Body.Form.PROMPT, typed);
            }
            case "assistant" -> {
                JsonNode content = transcript.words(message, "content");
                working = text(message, "stopReason").equals("toolUse");
                transcript.message(
                        mark(entry), working ? Body.Form.REMARK : Body.Form.REPLY, Fields.joinedTexts(content));
                for (JsonNode block : content) {
                    if (text(block, "type").equals("toolCall")) {
                        calls.open(
                                text(block, "id"),
                                ToolCalls.describe(text(block, "name"), block.path("arguments"), transcript));
                    }
                }
            }
            case "toolResult" -> readResult(entry, message, transcript);
            default -> {
                if (!CLIENTS_ROLES.contains(role)) {
                    transcript.unknown("message/" + role);
                }
            }
        }
    }

    /** Files named with {@code @} and a skill's whole text are put before what was typed. */
    private static String typed(String message) {
        String text = Element.without(message, ATTACHED);
        Matcher skill = SKILL.matcher(text);
        return skill.lookingAt() ? ("/skill:" + skill.group(1) + " " + Element.without(text, SKILL)).strip() : text;
    }

    private void readResult(JsonNode entry, JsonNode result, Transcript transcript) {
        OpenCalls.Call call = calls.close(text(result, "toolCallId"));
        if (call != null) {
            String output = Fields.joinedTexts(result.path("content"));
            boolean failed = Fields.isTrue(result, "isError");
            ToolCalls.end(
                    call,
                    failed ? Body.Outcome.FAILED : Body.Outcome.DONE,
                    failed ? Fields.lastNumber(EXIT_CODE, output) : Integer.valueOf(0),
                    EXIT_CODE.matcher(output).replaceFirst("").strip(),
                    mark(entry),
                    transcript);
        }
    }

    private static void readUsage(JsonNode usage, Transcript transcript) {
        transcript.tokens(new Tokens(
                number(usage, "input") + number(usage, "cacheWrite"),
                number(usage, "cacheRead"),
                number(usage, "output")));
    }

    /** A root follows the start of the file. The oldest version has no tree. */
    private static String parent(JsonNode entry) {
        return entry.path("parentId").isNull() ? RewindWatch.START : text(entry, "parentId");
    }

    /** By its time, since the oldest version's entries get new ids when their file is upgraded. */
    private static Transcript.Mark mark(JsonNode entry) {
        JsonNode message = entry.path("message");
        return Transcript.Mark.byTime(
                text(entry, "id"),
                entry.path("timestamp"),
                text(message, "role") + text(message, "toolCallId") + Fields.joinedTexts(message.path("content")),
                false);
    }
}
