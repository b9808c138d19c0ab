package dev.loci.restore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.home.Environment;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import dev.loci.testing.Recordings;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RestoreTest extends UserTest {
    @ParameterizedTest
    @CsvSource({
        "claude/headless, 6bb04f2d, 4", // a subagent and two side files
        "copilot/headless, 6c8124fe, 1",
        "codex/tui, 01a2ab7b-3edd, 2", // a rewind's second file
        "codex/headless, 01a2ab7d-c1f7, 2" // a fork and its parent
    })
    void aRecordedConversationComesBackByteForByteWhereItWas(String scenario, String session, int count)
            throws IOException {
        loci.importFrom(Recordings.home(scenario));

        List<String> paths = texts(loci.json("restore", session).path("files"), "path");

        assertThat(paths).hasSize(count);
        for (String path : paths) {
            Path within = sandbox.userHome().relativize(Path.of(path));
            assertThat(Path.of(path))
                    .hasSameBinaryContentAs(Recordings.home(scenario).resolve(within));
        }
        assertThat(outcomes(session)).containsOnly("present");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aRestoredFileIsPrivateAndTooNewForTheCleanUp() throws IOException {
        Path file = stored();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH));

        loci.json("restore", ONE);

        assertThat(Files.getLastModifiedTime(file).toInstant())
                .isAfter(sandbox.environment().clock().instant().minus(Duration.ofDays(1)));
    }

    @Test
    void laterTurnsStayAndADifferentTranscriptStopsEverything() throws IOException {
        loci.importFrom(Recordings.home("claude/headless"));
        List<String> paths = texts(loci.json("restore", "6bb04f2d").path("files"), "path");
        Path main = Path.of(paths.getFirst());
        Files.writeString(main, "{}\n", StandardOpenOption.APPEND);
        Files.writeString(Path.of(paths.getLast()), "mine");
        assertThat(outcomes("6bb04f2d")).containsExactly("present", "present", "present", "different");
        assertThat(main).content().endsWith("{}\n");
        assertThat(Path.of(paths.getLast())).hasContent("mine");

        Files.writeString(main, "another conversation\n");
        Files.delete(Path.of(paths.get(1)));
        Map<Path, String> before = snapshot(sandbox.claudeHome());
        Finished refused = loci.run("restore", "6bb04f2d");

        assertThat(refused.status()).isEqualTo(3);
        assertThat(refused.err()).contains(main + " exists and differs");
        assertThat(snapshot(sandbox.claudeHome())).isEqualTo(before);
    }

    @Test
    void aDamagedCopyIsNotRestored() throws IOException {
        Files.delete(stored());
        Files.writeString(filesUnder(sandbox.home().vault().resolve("segments")).getFirst(), "rot");

        Finished refused = loci.run("restore", ONE);

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("is damaged", "Nothing was restored");
        assertThat(filesUnder(sandbox.claudeHome())).isEmpty();
    }

    @Test
    void aFileThatCodexArchivedAndCompressedGetsNoTwin() throws IOException {
        Path archived = Folders.list(Recordings.home("codex/archive").resolve(".codex/archived_sessions"))
                .getFirst();
        Path folder = Files.createDirectories(sandbox.codexHome().resolve("archived_sessions"));
        loci.importFrom(Files.copy(archived, folder.resolve(archived.getFileName())));

        Finished finished = loci.run("restore", "01a2ab7b-2c51");

        assertThat(finished.out()).contains("Still there");
        assertThat(finished.err()).contains("codex unarchive");
        assertThat(filesUnder(sandbox.codexHome())).hasSize(1);
    }

    @Test
    void aMovedProjectNeedsItsNewFolder() throws IOException {
        loci.importFrom(talkIn("/gone/shop").writeTo(sandbox));
        Files.createDirectory(sandbox.userHome().resolve("new café"));

        assertThat(loci.run("resume", ONE).err()).contains("/gone/shop, which is gone", "--cwd");
        assertThat(loci.run("restore", ONE, "--cwd", "typo").status()).isEqualTo(2);
        JsonNode ready = loci.json("resume", ONE, "--cwd", "new café");

        assertThat(Path.of(ready.at("/files/0/path").asString()).getParent().toString())
                .endsWith("-new-caf-");
        assertThat(ready.path("command").valueStream().map(JsonNode::asString))
                .containsExactly("claude", "--resume", ONE);
    }

    @Test
    void aGeminiConversationIsDatedTodayOnceAndLeavesAnotherProjectsFolderAlone() throws IOException {
        String log = """
                {"sessionId":"%s","projectHash":"h","startTime":"2020-01-01T10:00:00Z","lastUpdated":"2020-01-01T10:00:00Z"}
                {"id":"a","timestamp":"2020-01-01T10:00:00Z","type":"user","content":"Where do carts go?"}
                """.formatted(ONE);
        loci.importFrom(sandbox.write("old/session-2020-01-01T10-00-a.jsonl", log));
        loci.importFrom(sandbox.write(
                "old/session-2020-01-02T10-00-stub.jsonl",
                log.lines().findFirst().orElseThrow() + "\n"));
        sandbox.write(".gemini/tmp/my-shop/.project_root", "/another/My Shop");
        Path folder = Files.createDirectory(sandbox.userHome().resolve("My Shop"));

        loci.json("restore", ONE, "--cwd", "My Shop");
        loci.json("restore", ONE, "--cwd", "My Shop");

        Path project = sandbox.userHome().resolve(".gemini/tmp/my-shop-1");
        assertThat(project.resolve(".project_root"))
                .hasContent(folder.toRealPath().toString());
        assertThat(filesUnder(project.resolve("chats"))).hasSize(1);
        assertThat(project.resolve("chats/session-2020-01-01T10-00-a.jsonl"))
                .content()
                .startsWith(log + "{\"$set\":{\"lastUpdated\":\"")
                .hasLineCount(3);
    }

    @Test
    void aClientThatCannotTakeAConversationBackIsRefusedButHandsItsWorkOn() throws IOException {
        loci.importFrom(sandbox.write(
                ".aider.chat.history.md",
                "# aider chat started at 2026-01-02 03:04:05\n\n#### Where do carts go?\n\nIn SQLite.\n"));
        String id = loci.sessions().at("/0/id").asString();

        assertThat(loci.run("restore", id, "--cwd", ".").err()).contains("back into Aider", "--with");
        assertThat(loci.json("resume", id, "--cwd", ".", "--with", "gemini")
                        .at("/command/2")
                        .asString())
                .contains("In SQLite.");
    }

    @Test
    void aSubagentWithoutItsParentIsRefusedWithTheCause() {
        loci.importFrom(Recordings.transcript("agent-acec0b297a6778438"));

        assertThat(loci.run("restore", "agent-acec").err()).contains("subagent", "not stored");
        assertThat(sandbox.claudeHome()).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anotherClientStartsInTheFolderWithTheHandoffAndTheUsersLocale() throws IOException {
        Files.delete(stored());
        Path codex = sandbox.write("bin/codex", "#!/bin/sh\nprintf '%s|' \"${LC_ALL-none}\" \"$@\" >started\nexit 7\n");
        Files.setPosixFilePermissions(codex, PosixFilePermissions.fromString("rwx------"));
        assertThat(loci.run("resume", ONE, "--with", "codex").err()).contains("`codex` is not on the PATH");
        var variables = new HashMap<>(sandbox.variables());
        variables.putAll(Map.of("PATH", codex.getParent().toString(), "LC_ALL", "C.UTF-8", "LOCI_USERS_LC_ALL", ""));
        Environment usual = sandbox.environment();

        Finished finished = new CommandRunner(
                        new Environment(variables, usual.workingFolder(), usual.platform(), usual.clock()))
                .run("resume", ONE, "--with", "codex", "--", "--model", "small");

        assertThat(finished.status()).isEqualTo(7);
        assertThat(sandbox.userHome().resolve("Zoë's shop/started"))
                .content()
                .startsWith("none|I am continuing")
                .contains("Final state: SQLite, because one server is enough.")
                .endsWith("</loci-recall>|--model|small|");
        assertThat(filesUnder(sandbox.claudeHome())).isEmpty();
    }

    /** Stores a conversation of a folder that exists, deletes it and restores it. */
    private Path stored() throws IOException {
        Path folder = Files.createDirectory(sandbox.userHome().resolve("Zoë's shop"));
        Path written = talkIn(folder).writeTo(sandbox);
        loci.importFrom(written);
        Files.delete(written);
        return Path.of(loci.json("restore", ONE).at("/files/0/path").asString());
    }

    private static ClaudeFile talkIn(Object folder) {
        return new ClaudeFile(ONE)
                .in(folder)
                .user("Where do carts go?")
                .assistant("SQLite, because one server is enough.");
    }

    private List<String> outcomes(String session) {
        return texts(loci.json("restore", session).path("files"), "outcome");
    }
}
