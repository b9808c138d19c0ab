package dev.loci.setup;

import static dev.loci.setup.SetUpUser.OLD_SESSION;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SetupTest {
    private SetUpUser user;

    @BeforeEach
    void aUserOfBothClients(@TempDir Path folder) throws IOException {
        user = new SetUpUser(folder);
    }

    @AfterEach
    void forgetTheProgram() {
        user.close();
    }

    @Test
    void withoutAYesThePreviewIsAllThatHappens() throws IOException {
        var before = user.snapshot();

        assertThat(user.loci.run("setup", "--dry-run", "--yes").out())
                .contains(
                        "add hooks to " + user.claudeSettings(),
                        "1 session in 1 file",
                        "2026-03-01",
                        "Nothing was changed");
        assertThat(user.typing("n\n", "setup")).contains("[y/N]", "Nothing was changed");
        for (String command : List.of("setup", "uninstall")) {
            Finished unattended = user.loci.run(command);
            assertThat(unattended.status()).isEqualTo(2);
            assertThat(unattended.err()).contains("nothing was changed", "--yes");
        }

        assertThat(user.snapshot()).isEqualTo(before);
    }

    @Test
    void aYesImportsAndInstallsAndASecondOneChangesNothing() throws IOException {
        JsonNode first = user.loci.json("setup", "--yes");

        assertThat(first.at("/imported/messages").asInt()).isEqualTo(2);
        assertThat(first.path("clients").findValuesAsString("hooks")).containsExactly("add", "add");
        assertThat(first.at("/advice/0").asString()).contains("Codex", "/hooks");
        assertThat(Path.of(first.at("/clients/0/backup").asString())).content().doesNotContain("hooks");
        var before = user.snapshot();

        JsonNode second = user.loci.json("setup", "--yes");

        assertThat(second.path("clients").findValuesAsString("hooks")).containsExactly("present", "present");
        assertThat(user.snapshot()).isEqualTo(before);
    }

    @Test
    void declinedHistoryStaysOutEvenAfterAnotherSetup() throws IOException {
        assertThat(user.typing("y\nn\n", "setup")).contains("No history was imported");
        user.converse(ClaudeFile.id(2));

        user.loci.json("setup", "--yes");

        assertThat(user.capturedSessions()).containsExactly(ClaudeFile.id(2));
    }

    @Test
    void scriptsCanDeclineTheHistoryToo() {
        user.loci.json("setup", "--yes", "--no-history");

        assertThat(user.capturedSessions()).isEmpty();
    }

    @Test
    void onlyClientsThatAreFoundOrNamedAreTouched() throws IOException {
        Files.delete(user.sandbox.codexHome());
        assertThat(user.loci.json("setup", "--dry-run").path("clients").findValuesAsString("client"))
                .containsExactly("claude");

        user.loci.json("setup", "--yes", "--client", "codex");

        assertThat(user.sandbox.codexHome().resolve("hooks.json")).content().contains("hook codex");
        assertThat(user.claudeSettings()).content().doesNotContain("hooks");
        assertThat(user.capturedSessions()).isEmpty();
        assertThat(user.loci.run("setup", "--client", "emacs").status()).isEqualTo(2);
    }

    @Test
    void unreadableSettingsCostOnlyThatClientsHooks() throws IOException {
        Files.writeString(user.claudeSettings(), "{\"model\": \"opus\",}");

        Finished run = user.loci.run("setup", "--yes");

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains(user.claudeSettings().toString(), "line 1", "left as it is");
        assertThat(user.claudeSettings()).hasContent("{\"model\": \"opus\",}");
        assertThat(user.sandbox.codexHome().resolve("hooks.json")).exists();
        assertThat(user.capturedSessions()).containsExactly(OLD_SESSION);
    }

    @Test
    void aPauseLeavesOutWhatWasSaidDuringItAndNothingElse() throws IOException {
        user.loci.json("setup", "--yes");
        user.converse(ClaudeFile.id(2));

        assertThat(user.loci.run("capture", "pause", "--client", "claude").out())
                .contains("paused")
                .doesNotContain("Codex");
        user.converse(ClaudeFile.id(3));
        assertThat(user.loci.json("capture").findValuesAsString("paused")).containsExactly("true", "false");
        user.loci.json("capture", "resume");
        user.converse(ClaudeFile.id(4));

        assertThat(user.capturedSessions()).containsExactlyInAnyOrder(OLD_SESSION, ClaudeFile.id(2), ClaudeFile.id(4));
    }

    @Test
    void pausingWhatIsNotCapturedSaysSo() {
        assertThat(user.loci.run("capture", "pause").err()).contains("loci setup");
        assertThat(user.loci.run("capture", "stop").status()).isEqualTo(2);
    }

    @Test
    void uninstallFindsEveryApprovedFolderAndKeepsTheData() throws IOException {
        String original = Files.readString(user.claudeSettings());
        JsonNode setup = user.loci.json("setup", "--yes");
        user.variables.put(
                "CLAUDE_CONFIG_DIR",
                user.sandbox.userHome().resolve("elsewhere").toString());

        assertThat(user.loci.json("uninstall", "--yes").path("settings")).hasSize(2);

        assertThat(Files.readString(user.claudeSettings())).isEqualTo(original);
        assertThat(Path.of(setup.path("program").asString())).doesNotExist();
        user.converse(ClaudeFile.id(2));
        assertThat(user.capturedSessions()).containsExactly(OLD_SESSION);
        assertThat(user.loci.json("uninstall", "--yes").path("settings")).isEmpty();
    }

    @Test
    void uninstallStopsCaptureEvenWhereItCannotEditTheSettings() throws IOException {
        Path program = Path.of(user.loci.json("setup", "--yes").path("program").asString());
        Files.writeString(user.claudeSettings(), "// broken", StandardOpenOption.APPEND);

        assertThat(user.loci.run("uninstall", "--yes").status()).isEqualTo(3);

        user.converse(ClaudeFile.id(2));
        assertThat(user.capturedSessions()).containsExactly(OLD_SESSION);
        assertThat(program).exists();
    }
}
