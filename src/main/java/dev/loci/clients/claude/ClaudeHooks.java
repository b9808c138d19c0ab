package dev.loci.clients.claude;

import dev.loci.clients.HookSettings;
import dev.loci.model.ClientId;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Claude Code's hooks, which share {@code settings.json} with its other settings and need no approval. */
public final class ClaudeHooks implements HookSettings {
    @Override
    public ClientId id() {
        return ClientId.CLAUDE;
    }

    @Override
    public Path file(Path clientHome) {
        return clientHome.resolve("settings.json");
    }

    @Override
    public List<Event> events() {
        return Stream.concat(
                        Stream.of(
                                        "SessionStart",
                                        "UserPromptSubmit",
                                        "Stop",
                                        "SubagentStop",
                                        "PreCompact",
                                        "SessionEnd")
                                .map(name -> new Event(name, "", 10)),
                        Stream.of(
                                new Event("PreToolUse", "Edit|MultiEdit|Write|NotebookEdit|ExitPlanMode", 10),
                                new Event("PostToolUseFailure", "Bash", 10),
                                new Event("PreToolUse", "Bash|PowerShell", 10)))
                .toList();
    }

    /** On Windows it would otherwise take Git Bash or PowerShell, by what is installed. */
    @Override
    public boolean namesItsShell() {
        return true;
    }
}
