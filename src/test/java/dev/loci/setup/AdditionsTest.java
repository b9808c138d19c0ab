package dev.loci.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class AdditionsTest {
    private static final List<String> OTHER_TOOLS =
            List.of("--client=copilot", "--client=cursor", "--client=aider", "--client=continue", "--client=windsurf");

    private SetUpUser user;
    private Path home;

    @BeforeEach
    void aUser(@TempDir Path folder) throws IOException {
        user = new SetUpUser(folder);
        home = user.sandbox.userHome();
    }

    @AfterEach
    void forgetTheProgram() {
        user.close();
    }

    private JsonNode setUpOtherTools(String... more) {
        return user.loci.json(Stream.of(List.of("setup", "--yes"), OTHER_TOOLS, List.of(more))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    private static List<String> filesIn(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The stand-in for the program is a shell script")
    void bothClientsGetAServerThatKnowsItsHomeAndTheSkills() throws IOException {
        user.variables.remove("CLAUDE_CONFIG_DIR");
        user.loci.json("setup", "--yes");

        String command = Json.MAPPER
                .readTree(home.resolve(".claude.json"))
                .at("/mcpServers/loci/command")
                .asString();
        assertThat(Finished.run(new ProcessBuilder(command, "mcp")).out())
                .contains("|" + user.sandbox.home().root() + "|mcp");
        assertThat(home.resolve(".codex/config.toml")).content().contains("[mcp_servers.loci]", command);
        for (String skills : List.of(".claude/skills", ".agents/skills")) {
            assertThat(filesIn(home.resolve(skills))).hasSameSizeAs(Skills.NAMES);
            assertThat(home.resolve(skills + "/loci-curate/SKILL.md"))
                    .content()
                    .startsWith("---\nname: loci-curate\n")
                    .contains(command)
                    .doesNotContain("PLUGIN");
        }

        user.loci.json("uninstall", "--yes");

        assertThat(home.resolve(".claude.json")).doesNotExist();
        assertThat(home.resolve(".agents")).doesNotExist();
    }

    @Test
    void otherToolsAreSetUpOnlyByNameOnceAndUninstallGivesTheFilesBack() throws IOException {
        String servers = "\uFEFF{\r\n  // mine\r\n  \"servers\": {\"db\": {}}\r\n}";
        Path vsCode = user.sandbox.write(
                user.loci
                        .environment()
                        .settingsFolder()
                        .resolve("Code/User/mcp.json")
                        .toString(),
                servers);
        Path rules = user.sandbox.write(".codeium/windsurf/memories/global_rules.md", "Use tabs.\n");
        assertThat(user.loci.json("setup", "--dry-run").path("additions").findValuesAsString("client"))
                .containsOnly("claude", "codex");

        JsonNode first = setUpOtherTools();

        assertThat(first.path("clients").findValuesAsString("client"))
                .containsExactly("copilot", "cursor", "aider", "continue");
        assertThat(first.path("additions").findValuesAsString("change"))
                .hasSize(10)
                .containsOnly("add");
        assertThat(Path.of(first.at("/additions/2/backup").asString()))
                .content()
                .isEqualTo(servers);
        var before = user.snapshot();
        assertThat(setUpOtherTools().path("additions").findValuesAsString("change"))
                .containsOnly("present");
        assertThat(user.snapshot()).isEqualTo(before);

        user.loci.json("uninstall", "--yes");

        assertThat(vsCode).content().isEqualTo(servers);
        assertThat(rules).content().isEqualTo("Use tabs.\n");
        assertThat(first.path("additions").findValuesAsString("path").stream()
                        .map(Path::of)
                        .filter(Files::exists))
                .containsExactly(vsCode, rules);
    }

    @Test
    void aRepositoryIsWrittenOnlyWhenAskedAndUninstallFindsItFromAnywhere() throws IOException {
        Path repository =
                user.sandbox.write("shop/CONVENTIONS.md", "Use tabs.\n").getParent();
        user.loci.in(repository).json("setup", "--yes", "--client", "cursor", "--client", "aider");
        assertThat(filesIn(repository)).containsExactly("CONVENTIONS.md");

        setUpOtherTools("--repository", repository.toString());

        assertThat(filesIn(repository))
                .contains(
                        ".cursor/rules/loci.mdc",
                        ".github/copilot-instructions.md",
                        ".continue/rules/loci.md",
                        ".windsurf/rules/loci.md");
        assertThat(repository.resolve("CONVENTIONS.md"))
                .content()
                .contains("loci ask")
                .doesNotContain(home.toString());
        user.loci.json("uninstall", "--yes");
        assertThat(Folders.list(repository)).containsExactly(repository.resolve("CONVENTIONS.md"));
        assertThat(repository.resolve("CONVENTIONS.md")).hasContent("Use tabs.");
    }

    @Test
    void whatIsTheUsersUnderOurNameStaysAndAnEditedSkillIsBackedUp() throws IOException {
        String own = "[mcp_servers.loci]\ncommand = \"my-loci\"\n";
        Path config = user.sandbox.write(".codex/config.toml", own);
        Path skill = user.sandbox.write(".claude/skills/loci-recall/SKILL.md", "My own loci skill");

        assertThat(user.loci.json("setup", "--yes").path("additions").findValuesAsString("change"))
                .filteredOn("taken"::equals)
                .hasSize(2);
        Path edited = Files.writeString(
                home.resolve(".claude/skills/loci-status/SKILL.md"), "Be brief.", StandardOpenOption.APPEND);
        user.loci.json("uninstall", "--yes");

        assertThat(config).hasContent(own);
        assertThat(skill).hasContent("My own loci skill");
        assertThat(edited.resolveSibling(filesIn(edited.getParent()).getFirst()))
                .hasExtension("bak")
                .content()
                .endsWith("Be brief.");
    }

    @Test
    void aFileThatCannotBeParsedCostsOnlyItsOwnAddition() throws IOException {
        Path config = user.sandbox.write(".codex/config.toml", "a = 1\nmodel = \n");

        Finished setup = user.loci.run("setup", "--yes");

        assertThat(setup.status()).isEqualTo(3);
        assertThat(setup.err()).contains(config.toString(), "line 2", "left as it is");
        assertThat(config).hasContent("a = 1\nmodel = \n");
        assertThat(home.resolve(".claude/.claude.json")).content().contains("mcp");
        assertThat(user.loci.run("uninstall", "--yes").status()).isZero();
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Its folder is elsewhere there")
    void windsurfsNameAlsoMeansDevinDesktopWhereThatIsInstalled() throws IOException {
        assertThat(user.loci.json("setup", "--dry-run", "--client=windsurf").findValuesAsString("client"))
                .containsOnly("windsurf");
        user.sandbox.write(".config/devin/config.json", "{}");

        user.loci.json("setup", "--yes", "--client=windsurf");

        assertThat(home.resolve(".config/devin/mcp_config.json"))
                .hasSameTextualContentAs(home.resolve(".codeium/windsurf/mcp_config.json"));
        assertThat(user.loci
                        .json("setup", "--yes", "--client=devin", "--repository", home.toString())
                        .findValuesAsString("path"))
                .map(path -> home.relativize(Path.of(path)))
                .containsExactly(
                        Path.of(".devin/rules/loci.md"),
                        Path.of(".config/devin/mcp_config.json"),
                        Path.of(".config/devin/AGENTS.md"));
    }

    @Test
    void claudeCodeGetsNoSecondSetOfSkillsBesideThePlugins() throws IOException {
        user.sandbox.write(".claude/settings.json", "{\"enabledPlugins\": {\"loci@loci\": true}}");

        assertThat(user.loci
                        .json("setup", "--yes", "--client=claude")
                        .path("additions")
                        .findValuesAsString("kind"))
                .containsExactly("server");
    }
}
