package dev.loci.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.clients.HookSettings;
import dev.loci.clients.claude.ClaudeHooks;
import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class PluginTest {
    private static final JsonNode PLUGIN = Json.MAPPER.readTree(Path.of(".claude-plugin/plugin.json"));

    @Test
    void thePluginHooksTheEventsThatSetupDoes() {
        List<HookSettings.Event> events = PLUGIN.path("hooks")
                .propertyStream()
                .flatMap(event -> event.getValue()
                        .valueStream()
                        .map(group -> new HookSettings.Event(
                                event.getKey(),
                                group.path("matcher").asString(""),
                                group.at("/hooks/0/timeout").asInt())))
                .toList();

        assertThat(events)
                .as("the hooks in .claude-plugin/plugin.json")
                .containsExactlyInAnyOrderElementsOf(new ClaudeHooks().events());
        assertThat(PLUGIN.path("hooks").findValuesAsString("command"))
                .containsOnly(PLUGIN.at("/hooks/Stop/0/hooks/0/command").asString());
    }

    @Test
    void thePluginHasTheSkillsThatSetupInstalls() throws IOException {
        assertThat(Folders.list(Path.of(PLUGIN.path("skills").asString())))
                .map(skill -> skill.getFileName().toString())
                .containsExactlyInAnyOrderElementsOf(Skills.NAMES);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onceSetupHasRunThePluginsHooksAreSilentAndItsServerIsTheInstalledOne(@TempDir Path folder) throws IOException {
        try (var user = new SetUpUser(folder)) {
            BuildFolders.makeExecutable(user.sandbox.write("my plugin/loci", "#!/bin/sh\necho \"checkout $*\"\n"));
            Path root = user.sandbox.userHome().resolve("my plugin");
            Files.copy(
                    Path.of("scripts/plugin.sh"),
                    Files.createDirectory(root.resolve("scripts")).resolve("plugin.sh"),
                    StandardCopyOption.COPY_ATTRIBUTES);
            ProcessBuilder hook = user.sandbox.process(List.of(
                    "sh", "-c", PLUGIN.at("/hooks/Stop/0/hooks/0/command").asString()));
            hook.environment().put("CLAUDE_PLUGIN_ROOT", root.toString());
            ProcessBuilder server = user.sandbox.process(
                    List.of(root.resolve("scripts/plugin.sh").toString(), "mcp"));
            assertThat(Finished.run(hook).out()).isEqualTo("checkout hook claude\n");
            assertThat(Finished.run(server).out()).isEqualTo("checkout mcp\n");

            user.loci.json("setup", "--yes");

            assertThat(Finished.run(hook)).isEqualTo(new Finished(0, "", ""));
            assertThat(Finished.run(server).out())
                    .isEqualTo("one|" + user.sandbox.home().root() + "|mcp\n");
        }
    }
}
