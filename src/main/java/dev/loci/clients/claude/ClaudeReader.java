package dev.loci.clients.claude;

import static dev.loci.clients.Fields.isTrue;
import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.RecordReader;
import dev.loci.clients.RewindWatch;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import dev.loci.text.Texts;
import java.util.LinkedHashMap;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Reads Claude Code's records. It chooses by a record's {@code type}, since request logs hold a message with a role too. */
final class ClaudeReader implements RecordReader {
    private static final int MOST_OPEN_REPLIES = 16;
    private static final int LONGEST_REPLY_ID = 200;
    /** The kinds that can hold sentences, though nobody said them. */
    private static final Set<String> BOOKKEEPING = Set.of(
            "agent-name",
            "agent-setting",
            "api-request",
            "api-request-blob",
            "api-request-resumed",
            "api-request-route",
            "api-request-shape",
            "artifact-autoreact-ledger",
            "artifact-comment-monitor",
            "atis-latch",
            "attribution-snapshot",
            "bridge-session",
            "call-started",
            "content-replacement",
            "cost-state",
            "file-history-delta",
            "file-history-snapshot",
            "fork-request",
            "frame-link",
            "last-prompt",
            "marble-origami-commit",
            "marble-origami-snapshot",
            "system",
            "tag",
            "task-summary",
            "tools-used",
            "worktree-state");

    private static final Set<String> SILENT_BLOCKS = Set.of("thinking", "redacted_thinking", "compaction", "fallback");
    private static final Set<String> USER_BLOCKS = Set.of("tool_result", "image", "document", "search_result");
    private static final String PLAN_HAND_OFF = "Implement the following plan:";

    private final Summary.Run run;
    private final RewindWatch turns = new RewindWatch();
    private final PromptQueue queue = new PromptQueue();
    private final ClaudeTools tools = new ClaudeTools();
    private boolean seenInteractive;

    /** One reply is written as several records that each repeat its usage so far, and other replies can come between them. */
    private final LinkedHashMap<String, Tokens> usageByReply = new LinkedHashMap<>();

    ClaudeReader(Summary.Run run) {
        this.run = run;
    }

    @Override
    public void read(JsonNode record, Transcript transcript) {
        transcript.time(record.path("timestamp"));
        transcript.branch(text(record, "gitBranch"));
        readEntrypoint(text(record, "entrypoint"), transcript);
        if (run == Summary.Run.HOUSEKEEPING) {
            return;
        }
        boolean subagent = run == Summary.Run.SUBAGENT || isTrue(record, "isSidechain");
        String type = text(record, "type");
        switch (type) {
            case "user" -> readUser(record, subagent, transcript);
            case "assistant" -> readAssistant(record, subagent, transcript);
            case "attachment" -> readAttachment(record, subagent, transcript);
            case "queue-operation" -> queue.read(record, transcript);
            case "progress" -> readProgress(record.path("data").path("message"), transcript);
            case "custom-title" -> transcript.title(text(record, "customTitle"), true);
            case "ai-title" -> transcript.title(text(record, "aiTitle"), false);
            // Old versions open a file with the summaries of other sessions; only a later one can be its own.
            case "summary" ->
                transcript.title(turns.knows(text(record, "leafUuid")) ? text(record, "summary") : "", false);
            case "pr-link" -> transcript.pullRequest(text(record, "prUrl"));
            default -> {
                if (!BOOKKEEPING.contains(type)) {
                    transcript.unknown(type);
                }
            }
        }
        if (!subagent) {
            turns.passed(text(record, "uuid"));
        }
    }

    private void readEntrypoint(String entrypoint, Transcript transcript) {
        if (run != Summary.Run.INTERACTIVE) {
            transcript.run(run);
        } else if (!entrypoint.isEmpty()) {
            seenInteractive |= !entrypoint.startsWith("sdk") && !entrypoint.contains("action");
            transcript.run(seenInteractive ? Summary.Run.INTERACTIVE : Summary.Run.HEADLESS);
        }
    }

    private void readUser(JsonNode record, boolean subagent, Transcript transcript) {
        JsonNode content = content(record, transcript);
        boolean hasResult = false;
        for (JsonNode block : content) {
            if (!block.isString() && !USER_BLOCKS.contains(text(block, "type")) && !block.has("text")) {
                transcript.unknown("user/" + text(block, "type"), block);
            } else if (text(block, "type").equals("tool_result")) {
                hasResult = true;
                tools.result(
                        block,
                        record.path("toolUseResult"),
                        mark(record, subagent, text(block, "tool_use_id")),
                        transcript);
            }
        }
        if (run == Summary.Run.SUBAGENT && !hasResult) {
            transcript.turnBegins();
            if (text(record, "agentId").startsWith("aside_question")) {
                // The file of a side question repeats the conversation up to that question.
                transcript.importedSoFar();
            }
        }
        if (subagent
                || isTrue(record, "isMeta")
                || isTrue(record, "isCompactSummary")
                || !TypedText.isFromPerson(record)) {
            return;
        }
        String typed = TypedText.of(content);
        if (typed.isBlank() || queue.wasJustSaid(typed, transcript)) {
            return;
        }
        if (hasResult) {
            transcript.message(mark(record, false, typed), Body.Form.ASIDE, typed);
            return;
        }
        turns.begin(text(record, "parentUuid"), transcript);
        queue.beginTurn(text(record, "uuid") + text(record, "timestamp"));
        if (typed.startsWith(PLAN_HAND_OFF)) {
            // The client writes this prompt when the person approves a plan and clears the context.
            transcript.message(
                    mark(record, false, typed),
                    Body.Form.PLAN,
                    typed.substring(PLAN_HAND_OFF.length()).strip());
            transcript.add(mark(record, false, "approval"), new Body.Call(Body.Call.PLAN, "", Body.Outcome.DONE));
        } else {
            transcript.message(mark(record, false, typed), Body.Form.PROMPT, typed);
        }
    }

    private void readAssistant(JsonNode record, boolean subagent, Transcript transcript) {
        JsonNode message = record.path("message");
        if (text(message, "model").equals("<synthetic>") || isTrue(record, "isApiErrorMessage")) {
            return;
        }
        queue.agentSpoke();
        readUsage(message, transcript);
        JsonNode content = content(record, transcript);
        Body.Form form = text(message, "stop_reason").equals("tool_use") ? Body.Form.REMARK : Body.Form.REPLY;
        readTexts(record, subagent, form, transcript);
        for (JsonNode block : content) {
            String type = text(block, "type");
            if (type.equals("tool_use")) {
                tools.call(block, mark(record, subagent, text(block, "id")), transcript);
            } else if (!type.equals("text")
                    && !SILENT_BLOCKS.contains(type)
                    && !type.endsWith("_tool_use")
                    && !type.endsWith("_tool_result")) {
                transcript.unknown("assistant/" + type, block);
            }
        }
    }

    /** For a while a subagent's replies were streamed into its parent too, which may be the only copy left. */
    private static void readProgress(JsonNode streamed, Transcript transcript) {
        if (text(streamed, "type").equals("assistant")) {
            readTexts(streamed, true, Body.Form.REPLY, transcript);
        }
    }

    private static void readTexts(JsonNode record, boolean subagent, Body.Form form, Transcript transcript) {
        for (String said : Fields.texts(record.path("message").path("content"))) {
            transcript.message(mark(record, subagent, said), form, said);
        }
    }

    private void readAttachment(JsonNode record, boolean subagent, Transcript transcript) {
        JsonNode attachment = record.path("attachment");
        String mode = text(attachment, "commandMode");
        if (!subagent
                && text(attachment, "type").equals("queued_command")
                && (mode.isEmpty() || mode.equals("prompt"))
                && TypedText.isFromPerson(attachment)
                && !isTrue(attachment, "isMeta")) {
            queue.attached(text(record, "uuid"), TypedText.of(attachment.path("prompt")), transcript);
        }
    }

    private void readUsage(JsonNode message, Transcript transcript) {
        JsonNode usage = message.path("usage");
        // The totals leave out the steps of an advisor, of a compaction, and of a model that declined.
        Tokens stated = tokens(usage);
        Tokens steps =
                usage.path("iterations").valueStream().map(ClaudeReader::tokens).reduce(Tokens.NONE, Tokens::plus);
        var used = new Tokens(
                Math.max(stated.input(), steps.input()),
                Math.max(stated.cached(), steps.cached()),
                Math.max(stated.output(), steps.output()));
        String id = text(message, "id");
        Tokens counted = id.isEmpty() ? null : usageByReply.putLast(Texts.start(id, LONGEST_REPLY_ID), used);
        transcript.tokens(counted == null ? used : used.minus(counted));
        if (usageByReply.size() > MOST_OPEN_REPLIES) {
            usageByReply.pollFirstEntry();
        }
    }

    private static Tokens tokens(JsonNode usage) {
        return new Tokens(
                number(usage, "input_tokens") + number(usage, "cache_creation_input_tokens"),
                number(usage, "cache_read_input_tokens"),
                number(usage, "output_tokens"));
    }

    private static JsonNode content(JsonNode record, Transcript transcript) {
        JsonNode content = record.path("message").path("content");
        if (content.isString() || content.isArray()) {
            return content;
        }
        transcript.malformed("a message without content");
        return MissingNode.getInstance();
    }

    /** A fork's copy keeps the time, and keeps or names the id. A record without an id cannot be told to be a copy, so its place counts. */
    private static Transcript.Mark mark(JsonNode record, boolean subagent, String part) {
        String id = text(record, "uuid");
        String original = text(record.path("forkedFrom"), "messageUuid");
        String owner = !original.isEmpty() ? original : id.isEmpty() ? text(record, "sessionId") : id;
        return new Transcript.Mark(
                id, Hashes.key(owner, text(record, "type"), text(record, "timestamp"), part), subagent);
    }
}
