package dev.loci.hook;

import dev.loci.home.Environment;
import dev.loci.injection.Occasion;
import dev.loci.model.ClientId;
import java.util.Locale;
import java.util.Optional;

/**
 * The client that runs the hook, and the form in which it takes an answer. It need not be the one that the command line names:
 * Cursor, VS Code and others also run the hooks in Claude Code's settings, and VS Code those of Copilot's command line.
 */
record Sender(ClientId client, Form form) {
    enum Form {
        CLAUDE,
        GEMINI,
        COPILOT,
        CURSOR,
        VS_CODE
    }

    /** Nothing for a client whose answers are not known, or that Loci does not follow. */
    static Optional<Sender> of(ClientId named, Payload payload, Environment environment) {
        String transcript = payload.text("transcript_path").replace('\\', '/');
        if (!payload.text("cursor_version").isEmpty()) {
            return Optional.of(new Sender(ClientId.CURSOR, Form.CURSOR));
        }
        if (transcript.toLowerCase(Locale.ROOT).contains("/github.copilot-chat/")) {
            return Optional.of(new Sender(ClientId.VSCODE, Form.VS_CODE));
        }
        if (named == ClientId.CLAUDE) {
            // Claude Code gives none of these signs today. Its transcript's name tells it apart even if it comes to.
            boolean foreign = !payload.text("timestamp").isEmpty()
                    || environment.variable("DEVIN_PROJECT_DIR").isPresent()
                    || environment.variable("CONTINUE_PROJECT_DIR").isPresent();
            if (foreign && !transcript.endsWith(payload.text("session_id").concat(".jsonl"))) {
                return Optional.empty();
            }
        }
        return Optional.of(new Sender(
                named,
                named == ClientId.GEMINI ? Form.GEMINI : named == ClientId.COPILOT ? Form.COPILOT : Form.CLAUDE));
    }

    /** Context that the client drops would count as told. */
    boolean hears(Occasion occasion) {
        return occasion == Occasion.START || (form != Form.CURSOR && form != Form.VS_CODE);
    }

    /** Gemini can be given nothing at its start, and the plugins learn of a conversation by its first prompt. */
    boolean isBriefedAtAPrompt() {
        return client == ClientId.GEMINI || client == ClientId.OPENCODE || client == ClientId.CLINE;
    }

    /** Told to ask, Codex and Cursor run the call, and a headless Gemini waits for ever. */
    boolean canAsk() {
        return client == ClientId.CLAUDE || client == ClientId.COPILOT || client == ClientId.VSCODE;
    }

    String context(String event, String text) {
        return switch (form) {
            case CLAUDE, GEMINI, VS_CODE -> nested("hookEventName", event, "additionalContext", text);
            case COPILOT -> flat("additionalContext", text);
            case CURSOR -> flat("additional_context", text);
        };
    }

    /** @param decision {@code deny} or {@code ask} */
    String objection(String decision, String reason) {
        return switch (form) {
            case CLAUDE, VS_CODE ->
                nested(
                        "hookEventName",
                        "PreToolUse",
                        "permissionDecision",
                        decision,
                        "permissionDecisionReason",
                        reason);
            case GEMINI -> flat("decision", decision, "reason", reason);
            case COPILOT -> flat("permissionDecision", decision, "permissionDecisionReason", reason);
            case CURSOR -> flat("permission", decision, "user_message", reason, "agent_message", reason);
        };
    }

    private static String nested(String... namesAndValues) {
        return object(new StringBuilder("{\"hookSpecificOutput\":"), namesAndValues)
                .append("}\n")
                .toString();
    }

    private static String flat(String... namesAndValues) {
        return object(new StringBuilder(), namesAndValues).append('\n').toString();
    }

    /** In ASCII, since PowerShell passes output on through the console's code page. */
    private static StringBuilder object(StringBuilder json, String... namesAndValues) {
        for (int at = 0; at < namesAndValues.length; at++) {
            json.append(at == 0 ? "{\"" : at % 2 == 1 ? ":\"" : ",\"");
            for (int place = 0; place < namesAndValues[at].length(); place++) {
                char letter = namesAndValues[at].charAt(place);
                if (letter == '"' || letter == '\\' || letter == '\n') {
                    json.append('\\').append(letter == '\n' ? 'n' : letter);
                } else if (letter < ' ' || letter > '~') {
                    json.append("\\u").append(Integer.toHexString(0x10000 + letter), 1, 5);
                } else {
                    json.append(letter);
                }
            }
            json.append('"');
        }
        return json.append('}');
    }
}
