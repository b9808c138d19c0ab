package dev.loci.clients.codex;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.RecordReader;
import dev.loci.clients.Transcript;
import dev.loci.disk.Hashes;
import dev.loci.model.Body;
import dev.loci.model.Role;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/**
 * Reads Codex's records. Every message is stored twice, as an event and as an item sent to the model. The events are read,
 * because the items also hold injected text in the user's role; only the oldest generation has no events.
 */
final class CodexReader implements RecordReader {
    private static final Set<String> BOOKKEEPING = Set.of(
            "turn_context",
            "world_state",
            "token_usage_record",
            "inter_agent_communication",
            "inter_agent_communication_metadata",
            "compacted",
            "dynamic_tools_updated",
            "retained_context",
            "security_risk_score");
    private static final Set<String> SILENT_EVENTS = Set.of(
            "agent_reasoning",
            "agent_reasoning_raw_content",
            "context_compacted",
            "dynamic_tool_call_request",
            "dynamic_tool_call_response",
            "error",
            "guardian_assessment",
            "image_generation_end",
            "mcp_tool_call_end",
            "patch_apply_end",
            "sub_agent_activity",
            "warning",
            "thread_settings_applied",
            "turn_aborted",
            "undo_completed",
            "view_image_tool_call",
            "web_search_end");
    private static final Set<String> SILENT_ITEMS = Set.of(
            "CollabAgentToolCall",
            "ContextCompaction",
            "DynamicToolCall",
            "Extension",
            "FunctionCallOutput",
            "HookPrompt",
            "ImageGeneration",
            "ImageView",
            "Reasoning",
            "SubAgentActivity",
            "WebSearch");
    private static final String IMPORTED_TURN = "external-import-turn-";
    private static final int MOST_TURNS = 2_000;

    private final Lineage lineage;
    private final CodexTools tools = new CodexTools();
    private final List<Long> turnOrdinals = new ArrayList<>();
    private boolean introduced;
    private boolean subagent;
    private boolean reviewing;
    private boolean promptExpected = true;
    private boolean marksTurns;
    private long totalTokens;
    private boolean housekeeping;
    private boolean importing;

    /** A goal is written again whenever its state changes, and some front ends also send its text as a prompt. */
    private long goal;

    private long lastTyped;
    private boolean goalWaits;

    /** Whether the model has replied in this turn, and whether an event told of it. */
    private boolean replied;

    private boolean replyWasRead;

    CodexReader(String thread) {
        this.lineage = new Lineage(thread);
    }

    @Override
    public void read(JsonNode record, Transcript transcript) {
        transcript.time(record.path("timestamp"));
        boolean paginated = record.path("ordinal").isIntegralNumber();
        if (paginated) {
            transcript.ordinal(number(record, "ordinal"));
        }
        String type = text(record, "type");
        JsonNode payload = record.path("payload");
        if (CodexClient.isBareHeader(record)) {
            readHeader(record, transcript);
        } else if (housekeeping) {
            readUsage(payload.path("info"), transcript);
        } else if (payload.isMissingNode() && !record.has("record_type")) {
            readBareItem(record, transcript);
        } else if (type.equals("session_meta")) {
            readHeader(payload, transcript);
        } else if (type.equals("event_msg")) {
            readEvent(payload, transcript);
        } else if (type.equals("response_item")) {
            readResponseItem(payload, paginated, transcript);
        } else if (!BOOKKEEPING.contains(type) && !record.has("record_type")) {
            transcript.unknown(type);
        }
    }

    private void readHeader(JsonNode header, Transcript transcript) {
        lineage.header(header);
        if (introduced) {
            return;
        }
        introduced = true;
        subagent = CodexClient.isSubagent(header);
        transcript.branch(text(header.path("git"), "branch"));
        tools.header(header);
        housekeeping = CodexClient.isHousekeeping(header);
        if (housekeeping) {
            transcript.run(Summary.Run.HOUSEKEEPING);
        } else if (subagent) {
            transcript.run(
                    text(header.path("source"), "subagent").equals("review")
                            ? Summary.Run.REVIEW
                            : Summary.Run.SUBAGENT);
        } else if (text(header, "source").equals("exec")
                || text(header, "originator").equals("codex_exec")
                || text(header, "thread_source").equals("automation")) {
            transcript.run(Summary.Run.HEADLESS);
        }
        if (header.path("history_base").has("end_ordinal_exclusive")) {
            transcript.continuesAt(number(header.path("history_base"), "end_ordinal_exclusive"));
        }
    }

    private void readEvent(JsonNode event, Transcript transcript) {
        String type = text(event, "type");
        switch (type) {
            case "task_started", "turn_started" -> {
                lineage.turnStarted(text(event, "turn_id"), number(event, "started_at"));
                transcript.turnBegins();
                importing = text(event, "turn_id").startsWith(IMPORTED_TURN);
                replied = false;
                replyWasRead = false;
                marksTurns = true;
                promptExpected = true;
            }
            case "task_complete", "turn_complete" -> {
                if (replied && !replyWasRead) {
                    transcript.unknown("reply without its event");
                }
            }
            case "thread_goal_updated" -> readGoal(event, transcript);
            case "user_message" -> readUser("", text(transcript.words(event, "message")), transcript);
            case "agent_message" -> readReply("", event, text(transcript.words(event, "message")), transcript);
            case "item_completed" -> readItem(event.path("item"), transcript);
            case "exec_command_end" ->
                withTools(text(event, "call_id"), transcript, mark -> tools.commandEnded(event, mark, transcript));
            case "token_count" -> readUsage(event.path("info"), transcript);
            case "thread_name_updated" -> transcript.title(text(event, "thread_name"), false);
            case "thread_rolled_back" -> rollBack(number(event, "num_turns"), transcript);
            case "entered_review_mode", "exited_review_mode" -> reviewing = type.startsWith("entered");
            default -> {
                if (!SILENT_EVENTS.contains(type) && !type.startsWith("collab_")) {
                    transcript.unknown("event_msg/" + type);
                }
            }
        }
    }

    private void readItem(JsonNode item, Transcript transcript) {
        String type = text(item, "type");
        String id = text(item, "id");
        switch (type) {
            case "UserMessage" -> readUser(id, Fields.joinedTexts(transcript.words(item, "content")), transcript);
            case "AgentMessage" ->
                readReply(id, item, Fields.joinedTexts(transcript.words(item, "content")), transcript);
            case "Plan" -> {
                replyWasRead = true;
                say(id, Body.Form.PLAN, text(item, "text"), text(item, "text"), transcript);
            }
            case "CommandExecution", "FileChange", "McpToolCall" ->
                withTools(id, transcript, mark -> tools.item(item, mark, transcript));
            case "EnteredReviewMode", "ExitedReviewMode" -> reviewing = type.startsWith("Entered");
            default -> {
                if (!SILENT_ITEMS.contains(type)) {
                    transcript.unknown("item_completed/" + type);
                }
            }
        }
    }

    private void readBareItem(JsonNode item, Transcript transcript) {
        if (!text(item, "type").equals("message")) {
            readResponseItem(item, false, transcript);
        } else if (text(item, "role").equals("assistant")) {
            readReply(text(item, "id"), item, Fields.joinedTexts(item.path("content")), transcript);
        } else if (text(item, "role").equals("user")) {
            List<String> typed = Fields.texts(item.path("content")).stream()
                    .filter(block -> !CodexText.typed(block).isBlank())
                    .toList();
            readUser(text(item, "id"), String.join("\n\n", typed), transcript);
        }
    }

    private void readResponseItem(JsonNode item, boolean paginated, Transcript transcript) {
        replied |= text(item, "role").equals("assistant") && !reviewing && !lineage.isInherited(transcript.ordinal());
        withTools(text(item, "call_id"), transcript, mark -> tools.responseItem(item, paginated, mark, transcript));
    }

    /** What a subagent is told is its task, and a review's prompt is the client's. */
    private void readUser(String id, String message, Transcript transcript) {
        String typed = CodexText.typed(message);
        if (typed.isBlank()) {
            transcript.formerKey(lineage.nextKey(Role.USER, CodexText.keyed(message)));
            return;
        }
        turnOrdinals.add(transcript.ordinal());
        if (turnOrdinals.size() > MOST_TURNS) {
            turnOrdinals.removeFirst();
        }
        String answers = CodexText.answers(typed);
        Body.Form form = promptExpected || !marksTurns ? Body.Form.PROMPT : Body.Form.ASIDE;
        lastTyped = Hashes.key(typed.strip().replaceFirst("^/goal\\s+", ""));
        if (!answers.isEmpty()) {
            say(id, Body.Form.ANSWER, CodexText.keyed(message), answers, transcript);
        } else if (CodexText.approvesPlan(typed)) {
            long key = lineage.messageKey(Role.USER, CodexText.keyed(message));
            withTools(
                    id,
                    transcript,
                    _ -> transcript.add(
                            new Transcript.Mark(id, key, subagent),
                            new Body.Call(Body.Call.PLAN, "", Body.Outcome.DONE)));
        } else {
            say(id, form, CodexText.keyed(message), goalWaits && lastTyped == goal ? "" : typed, transcript);
        }
        promptExpected = false;
        goalWaits = false;
    }

    /** A goal that is set outside any turn is the person's. Within one, the agent has set it or the client counts its cost. */
    private void readGoal(JsonNode event, Transcript transcript) {
        String objective = text(event.path("goal"), "objective");
        long key = Hashes.key(objective.strip());
        if (key != goal
                && key != lastTyped
                && !subagent
                && Fields.firstText(event, List.of("turnId", "turn_id")).isEmpty()) {
            transcript.message(
                    new Transcript.Mark(
                            "",
                            Hashes.key(
                                    objective,
                                    event.path("goal").path("createdAt").toString()),
                            false),
                    Body.Form.PROMPT,
                    objective);
            goalWaits = true;
        }
        goal = key;
    }

    private void readReply(String id, JsonNode message, String text, Transcript transcript) {
        replyWasRead = true;
        goalWaits = false;
        boolean repeatsQuestion = tools.isAsking() && message.hasNonNull("questions");
        say(id, replyForm(message), text, repeatsQuestion ? "" : text, transcript);
    }

    private void say(String id, Body.Form form, String keyed, String text, Transcript transcript) {
        long key = lineage.messageKey(form.role(), keyed);
        if (!isParentsCopy(transcript) && !(form.role() == Role.USER && (subagent || reviewing))) {
            transcript.message(
                    new Transcript.Mark(id, key, subagent),
                    form,
                    importing ? CodexText.withoutImportNotes(text) : text);
        }
        if (importing) {
            transcript.importedSoFar();
        }
    }

    private void withTools(String callId, Transcript transcript, Consumer<Transcript.Mark> action) {
        if (!isParentsCopy(transcript)) {
            action.accept(new Transcript.Mark(callId, lineage.callKey(callId), subagent));
        }
    }

    /** A fork keeps its copies, to show while its parent is not stored. A subagent's were never its conversation. */
    private boolean isParentsCopy(Transcript transcript) {
        return subagent && lineage.isInherited(transcript.ordinal());
    }

    /** The event is repeated with the same running total, and a fork starts from its parent's. */
    private void readUsage(JsonNode info, Transcript transcript) {
        JsonNode total = info.path("total_token_usage");
        long sum = number(total, "input_tokens") + number(total, "output_tokens");
        if (sum != totalTokens && sum > 0) {
            totalTokens = sum;
            JsonNode last = info.path("last_token_usage");
            long cached = number(last, "cached_input_tokens");
            if (!lineage.isInherited(transcript.ordinal()) && !importing) {
                transcript.tokens(
                        new Tokens(number(last, "input_tokens") - cached, cached, number(last, "output_tokens")));
            }
        }
    }

    private void rollBack(long turns, Transcript transcript) {
        if (turns > 0 && !turnOrdinals.isEmpty()) {
            List<Long> undone =
                    turnOrdinals.subList((int) Math.max(0, turnOrdinals.size() - turns), turnOrdinals.size());
            transcript.rewind(undone.getFirst());
            undone.clear();
        }
    }

    private static Body.Form replyForm(JsonNode message) {
        return text(message, "phase").equals("commentary") ? Body.Form.REMARK : Body.Form.REPLY;
    }
}
