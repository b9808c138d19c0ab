package dev.loci.clients.copilot;

import dev.loci.clients.HookSettings;
import dev.loci.model.ClientId;
import java.nio.file.Path;
import java.util.List;

/** Copilot CLI's hooks, in a file of their own. */
public final class CopilotHooks implements HookSettings {
    @Override
    public ClientId id() {
        return ClientId.COPILOT;
    }

    @Override
    public Path file(Path clientHome) {
        return clientHome.resolve("hooks").resolve("loci.json");
    }

    /** Under Claude Code's names for them, the events get its payloads. Under Copilot's own, a payload does not name its event. */
    @Override
    public List<Event> events() {
        return List.of(
                new Event("SessionStart", "", 10),
                new Event("UserPromptSubmit", "", 10),
                new Event("Stop", "", 10),
                new Event("SessionEnd", "", 10),
                new Event("PreToolUse", "Bash|Edit|Write", 10));
    }

    @Override
    public boolean isOwnFile() {
        return true;
    }
}
