package dev.loci.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.model.ClientId;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class EveryClientSetupTest {
    private static final List<String> TALK = List.of("Where do carts go?", "Into SQLite.");

    private SetUpUser user;
    private Samples samples;
    private CommandRunner loci;

    @BeforeEach
    void createUser(@TempDir Path folder) throws IOException {
        user = new SetUpUser(folder);
        samples = new Samples(user.sandbox, TALK);
        loci = user.loci.in(Samples.project(user.sandbox));
    }

    @AfterEach
    void close() {
        user.close();
    }

    @Test
    void doctorFindsEachClientAndOneSetupCapturesThemAll() throws Exception {
        for (ClientId client : ClientId.values()) {
            samples.write(client);
        }
        assertThat(warnings())
                .filteredOn(warning -> warning.contains("is not captured"))
                .hasSameSizeAs(ClientId.values());

        JsonNode result = loci.json("setup", "--yes");

        assertThat(loci.sessions().findValuesAsString("client").stream()
                        .distinct()
                        .map(ClientId::parse))
                .containsExactlyInAnyOrder(ClientId.values());
        assertThat(result.path("clients").findValuesAsString("hooks"))
                .containsExactly(
                        "add", "add", "add", "add", "none", "none", "none", "none", "none", "none", "none", "none");
        assertThat(user.sandbox.userHome().resolve(".cursor/mcp.json")).doesNotExist();
        assertThat(result.path("additions")
                        .valueStream()
                        .filter(step -> step.path("kind").asString().equals("server")))
                .map(step -> step.path("client").asString())
                .containsExactly("claude", "codex", "gemini", "copilot", "opencode", "cline", "vscode", "pi", "qwen");
        assertThat(loci.json("doctor").path("problems")).isEmpty();
        assertThat(warnings()).noneMatch(warning -> warning.contains("captured") || warning.contains("MCP"));

        loci.json("uninstall", "--yes");

        assertThat(loci.run("capture").status()).isEqualTo(1);
    }

    @Test
    void uninstallLeavesTheHomeAsItWas() throws Exception {
        for (ClientId client : ClientId.values()) {
            samples.write(client);
        }
        user.sandbox.write(".continue/config.yaml", "name: Mine\n");
        user.sandbox.write(".config/opencode/opencode.jsonc", "// Mine\n{\"theme\": \"dark\"}\n");
        Files.createDirectories(user.sandbox.userHome().resolve(".cline/plugins"));
        Files.createDirectories(loci.environment().dataFolder());
        Map<Path, String> before = outsideLocisHome();

        loci.json("setup", "--yes");
        loci.json(
                "setup",
                "--yes",
                "--client=devin",
                "--client=windsurf",
                "--client=cursor",
                "--client=aider",
                "--client=continue",
                "--repository=.");
        assertThat(outsideLocisHome().keySet())
                .map(path -> String.valueOf(path.getFileName()))
                .contains("loci.js", "hooks.json")
                .anyMatch(name -> name.endsWith(".bak"));
        loci.json("uninstall", "--yes");

        assertThat(outsideLocisHome()).isEqualTo(before);
    }

    /** Reading OpenCode's database leaves SQLite's side files. */
    private Map<Path, String> outsideLocisHome() throws IOException {
        var contents = new TreeMap<Path, String>();
        for (Path path : user.snapshot().keySet()) {
            if (!path.startsWith(user.sandbox.home().root()) && !path.toString().contains(".db-")) {
                contents.put(path, Files.isDirectory(path) ? "" : Hashes.sha256(Files.readAllBytes(path)));
            }
        }
        return contents;
    }

    @Test
    void geminisSettingsKeepTheirCommentsAndCountInMilliseconds() throws IOException {
        String mine = "{\n  // Mine\n  \"theme\": \"dark\" /* too */\n}\n";
        Path settings = user.sandbox.write(".gemini/settings.json", mine);

        loci.json("setup", "--yes", "--client", "gemini");

        JsonText text = JsonText.withComments(Files.readString(settings));
        JsonNode written = text.value(text.root());
        assertThat(written.at("/hooks/BeforeAgent/0/hooks/0/timeout").asInt()).isEqualTo(10_000);
        assertThat(written.at("/mcpServers/loci/args/0").asString()).isEqualTo("mcp");
        loci.json("uninstall", "--yes");
        assertThat(settings).hasContent(mine);
    }

    @Test
    void doctorNoticesAServerThatIsGoneAndSetupPutsItBack() throws IOException {
        loci.json("setup", "--yes", "--client", "copilot", "--client", "cursor");
        Path servers = user.sandbox.write(".copilot/mcp-config.json", "{}");
        Path cursors = user.sandbox.write(
                ".cursor/mcp.json", Json.MAPPER.createObjectNode().toString());

        assertThat(warnings())
                .contains(
                        "GitHub Copilot does not have Loci's MCP server. " + servers + " lacks its entry.",
                        "Cursor does not have Loci's MCP server. " + cursors + " lacks its entry.");

        loci.json("setup", "--yes", "--client", "copilot", "--client", "cursor");
        assertThat(warnings()).noneMatch(warning -> warning.contains("MCP"));
    }

    @Test
    void declinedHistoryStaysOutAlthoughItSharesADatabaseThatIsInUse() throws Exception {
        try (Connection database = Samples.openCodeDatabase(user.sandbox)) {
            samples.addTo(database, "ses_old", Instant.parse("2026-03-01T10:00:00Z"));
            loci.json("setup", "--yes", "--no-history", "--client", "opencode");

            samples.addTo(database, "ses_new", Instant.now().plusSeconds(5));

            assertThat(user.capturedSessions()).containsExactly("ses_new");
        }
    }

    @Test
    void aiderIsApprovedForOneRepositoryAndClineInEachEditor() throws Exception {
        samples.write(ClientId.AIDER);
        user.sandbox.write(
                "other/.aider.chat.history.md", "# aider chat started at 2026-03-02 10:00:00\n\n#### Secret plans  \n");
        Path storage =
                loci.environment().settingsFolder().resolve("VSCodium/User/globalStorage/saoudrizwan.claude-dev");
        user.sandbox.write(
                storage.resolve("tasks/1767225600000/api_conversation_history.json")
                        .toString(),
                Samples.json("[{'role':'user','content':'<task>\\nSay hello\\n</task>'}]"));

        user.loci.json(
                "setup",
                "--yes",
                "--client=aider",
                "--client=cline",
                "--repository",
                Samples.project(user.sandbox).toString());

        assertThat(loci.sessions().findValuesAsString("title")).containsExactlyInAnyOrder(TALK.getFirst(), "Say hello");
    }

    private List<String> warnings() {
        return loci.json("doctor").path("warnings").findValuesAsString("problem");
    }
}
