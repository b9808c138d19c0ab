package dev.loci.model;

import java.util.List;
import java.util.Locale;

/** A coding client, by the name that commands and stored files use for it. */
public enum ClientId {
    CLAUDE("Claude Code"),
    CODEX("Codex"),
    GEMINI("Gemini CLI"),
    COPILOT("GitHub Copilot"),
    CURSOR("Cursor"),
    OPENCODE("OpenCode"),
    AIDER("Aider"),
    CONTINUE("Continue"),
    CLINE("Cline"),
    VSCODE("VS Code"),
    PI("pi"),
    QWEN("Qwen Code");

    private final String title;

    ClientId(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static ClientId parse(String name) {
        for (ClientId client : values()) {
            if (client.name().equalsIgnoreCase(name)) {
                return client;
            }
        }
        throw LociException.usage(
                name.equalsIgnoreCase("windsurf") || name.equalsIgnoreCase("devin")
                        ? "The conversations of Devin Desktop and Windsurf are not read. `loci setup --client %s` lets it search the others'."
                                .formatted(name)
                        : "'%s' is not a client. Choose from %s.".formatted(name, List.of(values())));
    }
}
