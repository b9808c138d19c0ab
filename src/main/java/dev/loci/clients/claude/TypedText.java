package dev.loci.clients.claude;

import static dev.loci.clients.Fields.element;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import java.util.Set;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** Tells what the person typed from what Claude Code writes in the user's role. */
final class TypedText {
    /** The built-in commands that set the agent a task, which is in no other record. */
    private static final Set<String> TASK_COMMANDS = Set.of("/goal", "/plan", "/ultraplan", "/loop", "/btw");

    private static final Set<String> SUBCOMMANDS =
            Set.of("cancel", "clear", "none", "off", "open", "pause", "reset", "resume", "status", "stop");

    private TypedText() {}

    /** False where a newer version says outright that something else wrote the record. */
    static boolean isFromPerson(JsonNode record) {
        String kind = text(record.path("origin"), "kind");
        return (kind.isEmpty() || kind.equals("human"))
                && !text(record, "promptSource").equals("system");
    }

    /** The blocks that hold words of the person's, joined; empty if there are none. */
    static String of(JsonNode content) {
        var typed = new StringJoiner("\n\n");
        for (String block : Fields.texts(content)) {
            String text = InjectedText.strip(block);
            if (text.stripLeading().startsWith("<command-message>")) {
                typed.add(skillCall(text));
            } else if (!InjectedText.typed(text).isBlank() && !text.equals("Tool loaded.")) {
                typed.add(text);
            } else if (TASK_COMMANDS.contains(element(text, "command-name"))
                    && text.stripLeading().startsWith("<command-name>")
                    && !SUBCOMMANDS.contains(element(text, "command-args"))) {
                typed.add(element(text, "command-args"));
            }
        }
        return typed.toString();
    }

    private static String skillCall(String text) {
        String name = element(text, "command-name");
        return name.isEmpty()
                ? ""
                : ((name.startsWith("/") ? "" : "/") + name + " " + element(text, "command-args")).strip();
    }
}
