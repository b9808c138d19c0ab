package dev.loci.clients;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text that a client, a hook or another tool puts into a message. It is never conversation.
 *
 * <p>One vocabulary serves all clients, since they import each other's conversations and run each other's plugins. It holds only
 * what a person would not write, because people use tags of their own in prompts. A tag that they might use is left to the reader
 * of the client that writes it.
 */
public final class InjectedText {
    /** The element around what Loci itself injects, which must never be indexed again. */
    public static final String RECALL_TAG = "loci-recall";

    /** Added to anything that a model is sent, a tool's output too. */
    private static final Pattern ANYWHERE = tags(
            RECALL_TAG,
            "system[-_]reminder",
            "[a-z-]{1,40}-(?:submit|start|use|stop)-hook",
            "hook_(?:context|prompt)",
            "qwen:[a-z-]{1,40}-context",
            "oai-mem-citation");

    /** Put beside what the person typed. */
    private static final Pattern CONTEXT = tags(
            "ide_[a-z_]{1,30}",
            "local-command-[a-z]{1,20}",
            "bash-(?:input|stdout|stderr|exit-code)",
            "command-(?:name|message|args|contents|instructions)",
            "new-diagnostics",
            "[a-z-]{1,30}-selected-element",
            "browser_instruction",
            "browser(?= tabGroupId=)",
            "terminal(?= name=)",
            "mcp-resource(?:-update)?",
            "system[-_](?:note|instruction)",
            "(?:system|subagent|agent_message_board)_notification",
            "(?:mode|image_resize|user_verification)_notice",
            "SYSTEM_NOTICE",
            "(?:current_time|context_window)_reminder",
            "environment_(?:context|details)",
            "in-app-browser-context",
            "codex_internal_context",
            "goal_context",
            "external_codex_[a-z_]{1,30}",
            "recommended_plugins",
            "turn_aborted",
            "user_shell_command",
            "cursor_commands",
            "skill-context",
            "current_datetime",
            "manually_attached_skills",
            "file_content(?= path=)",
            "(?:claude-mem|supermemory|agentmemory)-context",
            "(?:relevant|hindsight)[-_]memories",
            "deja-recall");

    /** A message that opens with one of these was sent by a program, and so was all that follows in it. */
    private static final Pattern ENVELOPE = tags(
            "(?:task|bash)-notification",
            "(?:teammate|cross-session|agent|non-user)-message",
            "coordinator-task",
            "subagent_hand_back",
            "scheduled-task",
            "webhook-payload",
            "channel(?= source=)",
            "tick(?=>[\\d: APM]{4,12}</)",
            "heartbeat(?=>\\s{0,9}<(?:automation_id|current_time_iso))",
            "(?:codex|realtime)_delegation",
            "observed_from_primary_session",
            "state_snapshot");

    /** The same, for messages without a tag at their start. */
    private static final List<String> CANNED = List.of(
            "Caveat: The messages below were generated",
            "This session is being continued from a previous",
            "Base directory for this skill:",
            "Stop hook feedback:",
            "Another Claude session sent a message",
            "A peer session sent a message",
            "The coordinator sent a message",
            "Activity was observed in the bound conversation",
            "[SYSTEM NOTIFICATION - NOT USER INPUT]",
            "# AGENTS.md instructions",
            "The following is the Codex agent history",
            "Another language model started to solve this problem",
            "Here is the user's editor context",
            "Here is a summary of changes in the user's editor context",
            "System: Please continue.",
            "System: Potential loop detected",
            "[System: You ",
            "I ran the following shell command:\n```sh",
            "[TASK RESUMPTION]",
            "The user approved switching to act mode.",
            "System-delivered teammate",
            "Briefly inform the user about the task result",
            "Perform any necessary follow-up actions in response to",
            "You are a Claude-Mem,",
            "Hello memory agent, you are continuing to observe",
            "--- MODE SWITCH: PROGRESS SUMMARY",
            "[SYSTEM DIRECTIVE: OH-MY-OPENCODE");

    private static final Pattern PASTED = tags("pasted_content(?= id=)", "user-memory-input");
    private static final Pattern INTERRUPTION = Pattern.compile("\\s*\\[Request interrupted[^\\]\\n]{0,80}]\\s*");
    private static final String FILES_FOLLOW = "\n--- Content from referenced files ---";

    private static final Pattern REASONING = tags("think(?:ing)?", "thinking-content-\\p{XDigit}{32}");

    private InjectedText() {}

    /** Matches the opening tag of an element whose name is one of these expressions. */
    public static Pattern tags(String... names) {
        return Pattern.compile("<(?:" + String.join("|", names) + ")[ >]");
    }

    /** Takes out the reminders and hooks' output. An element in the middle of a sentence is being talked about. */
    public static String strip(String text) {
        return Element.replace(text, ANYWHERE, element -> element.apart() || element.last() ? "" : null);
    }

    /** What the person typed or pasted of a message in their role; blank if it is a program's. */
    public static String typed(String message) {
        String text = strip(message);
        Matcher interruption = INTERRUPTION.matcher(text);
        text = Element.without(interruption.lookingAt() ? text.substring(interruption.end()) : text, CONTEXT);
        if (ENVELOPE.matcher(text.stripLeading()).lookingAt() || Fields.startsWithAny(text, CANNED)) {
            return "";
        }
        int files = text.indexOf(FILES_FOLLOW);
        return Element.replace(
                files < 0 ? text : text.substring(0, files).strip(),
                PASTED,
                pasted -> pasted.content().strip());
    }

    /** What the agent said, without the reasoning that some models write before it. */
    public static String spoken(String message) {
        return Element.replace(strip(message), REASONING, element -> element.first() ? "" : null);
    }

    /** Whether it opens with reasoning or a client's markup, as a title does that was cut from the start of a message. */
    static boolean opensWithMarkup(String text) {
        return List.of(REASONING, ANYWHERE, CONTEXT, ENVELOPE, PASTED).stream()
                .anyMatch(tag -> tag.matcher(text).lookingAt());
    }
}
