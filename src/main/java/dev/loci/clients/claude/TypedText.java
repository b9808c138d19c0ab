package dev.loci.clients.claude;

import static dev.loci.clients.Fields.element;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Fields;
import dev.loci.clients.InjectedText;
import java.util.List;
import java.util.StringJoiner;
import tools.jackson.databind.JsonNode;

/** Tells what the person typed from what Claude Code writes in the user's role. */
final class TypedText {
    private static final List<String> CLIENT_OPENINGS = List.of(
            "<command-name>",
            "<local-command-",
            "<bash-input>",
            "<bash-stdout>",
            "<bash-stderr>",
            "<task-notification>",
            "<bash-notification>",
            "<teammate-message",
            "<ide_opened_file>",
            "<ide_selection>",
            "<ide_diagnostics>",
            "[Request interrupted",
            "Caveat: The messages below were generated",
            "This session is being continued from a previous");

    private TypedText() {}

    /** False where a newer version says outright that something else wrote the record. */
    static boolean isFromPerson(JsonNode record) {
        String kind = text(record.path("origin"), "kind");
        return (kind.isEmpty() || kind.equals("human"))
                && !text(record, "promptSource").equals("system");
    }

    /** The person's own blocks, joined; empty if there are none. */
    static String of(JsonNode content) {
        var typed = new StringJoiner("\n\n");
        for (String block : Fields.texts(content)) {
            String text = InjectedText.strip(block);
            if (text.stripLeading().startsWith("<command-message>")) {
                typed.add(skillCall(text));
            } else if (!text.isBlank()
                    && !Fields.startsWithAny(text, CLIENT_OPENINGS)
                    && !text.equals("Tool loaded.")) {
                typed.add(text);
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
