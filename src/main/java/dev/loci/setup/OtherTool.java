package dev.loci.setup;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A tool that gets the MCP server and rules but no hooks, and only when it is named. */
enum OtherTool {
    COPILOT("GitHub Copilot"),
    CURSOR("Cursor"),
    AIDER("Aider"),
    CONTINUE("Continue"),
    WINDSURF("Windsurf");

    private final String title;

    OtherTool(String title) {
        this.title = title;
    }

    static Optional<OtherTool> named(String name) {
        return Arrays.stream(values())
                .filter(tool -> tool.name().equalsIgnoreCase(name))
                .findFirst();
    }

    String title() {
        return title;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
