package dev.loci.clients.gemini;

import dev.loci.clients.HookSettings;
import dev.loci.model.ClientId;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Gemini CLI's hooks, which share {@code settings.json} with its other settings. They run in trusted folders only. */
public final class GeminiHooks implements HookSettings {
    @Override
    public ClientId id() {
        return ClientId.GEMINI;
    }

    @Override
    public Path file(Path clientHome) {
        return clientHome.resolve("settings.json");
    }

    /** Not {@code PreCompress}, which comes before every model call. */
    @Override
    public List<Event> events() {
        return List.of(
                new Event("SessionStart", "", 10),
                new Event("BeforeAgent", "", 10),
                new Event("AfterTool", "run_shell_command|replace|write_file", 10),
                new Event("AfterAgent", "", 10),
                new Event("SessionEnd", "", 10),
                new Event("BeforeTool", "run_shell_command|replace|write_file", 10));
    }

    @Override
    public int timeout(Event event) {
        return event.timeoutSeconds() * 1_000;
    }

    @Override
    public boolean allowsComments() {
        return true;
    }

    @Override
    public Optional<String> obstacle(JsonNode settings, boolean byteOrderMark) {
        return settings.path("hooksConfig").path("enabled").asBoolean(true)
                ? Optional.empty()
                : Optional.of("\"hooksConfig.enabled\" is false; remove it");
    }
}
