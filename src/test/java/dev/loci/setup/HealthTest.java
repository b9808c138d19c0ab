package dev.loci.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.hook.Hook;
import dev.loci.inbox.Hint;
import dev.loci.inbox.Inbox;
import dev.loci.inbox.Trouble;
import dev.loci.model.ClientId;
import dev.loci.model.Progress;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

class HealthTest {
    private SetUpUser user;

    @BeforeEach
    void aUserOfBothClients(@TempDir Path folder) throws IOException {
        user = new SetUpUser(folder);
    }

    @AfterEach
    void forgetTheProgram() {
        user.close();
    }

    private String facts(int client) {
        JsonNode state = user.loci.json("status").path("clients").path(client);
        return "%s %s %s"
                .formatted(state.required("installed"), state.required("trusted"), state.required("last_event"));
    }

    private void assertProblem(String... words) {
        Finished doctor = user.loci.run("doctor");
        assertThat(doctor.status()).isEqualTo(1);
        assertThat(doctor.out()).contains(words);
        assertThat(user.loci.run("status").status()).isZero();
    }

    @Test
    void beforeSetupDoctorSendsYouThereAndWritesNothing() throws IOException {
        var before = user.snapshot();

        assertProblem("No client is captured", "Run `loci setup`");

        assertThat(user.snapshot()).isEqualTo(before);
    }

    @Test
    void installedTrustedAndDeliveredAreSeparateFacts() throws IOException {
        assertThat(facts(0)).isEqualTo("false null null");

        user.loci.json("setup", "--yes");
        assertThat(facts(0)).isEqualTo("true true null");
        assertThat(facts(1)).as("Codex, which is not on the PATH").isEqualTo("true null null");
        assertThat(user.loci.run("doctor").out())
                .contains("could not be asked", "1 session with 2 messages", "No problem found");

        new Inbox(user.sandbox.home(), new Publisher()).deliver(new Hint(ClientId.CLAUDE, "Stop", null, Instant.now()));
        Files.writeString(
                user.claudeSettings(),
                Files.readString(user.claudeSettings()).replace("\"model\"", "\"disableAllHooks\": true, \"model\""));
        assertThat(facts(0)).isEqualTo("true false \"Stop\"");
        assertProblem("\"disableAllHooks\" is true; remove it");
    }

    @Test
    void aLostHookOrProgramIsNamedAndSetupRepairsIt() throws IOException {
        Path program = Path.of(user.loci.json("setup", "--yes").path("program").asString());

        Files.writeString(
                user.claudeSettings(), Files.readString(user.claudeSettings()).replace("PreCompact", "PostCompact"));
        assertProblem("lacks Loci's hook for PreCompact", "loci setup --client claude");
        Folders.deleteTree(program);
        assertProblem("a copy of Loci that is gone");

        user.loci.json("setup", "--yes");
        assertThat(user.loci.run("doctor").status()).isZero();
    }

    @Test
    void hooksThatAnotherHomeTookOverAreAProblem() {
        user.loci.json("setup", "--yes");
        String first = user.variables.put(
                "LOCI_HOME", user.sandbox.userHome().resolve("second").toString());
        assertThat(user.loci.run("setup", "--yes").err()).contains("redirect the hooks");

        user.variables.put("LOCI_HOME", first);

        assertProblem("deliver to another Loci home");
    }

    @Test
    void aConversationThatNoHookAnnouncedIsAProblem() throws IOException {
        user.loci.json("setup", "--yes");
        Files.setLastModifiedTime(
                user.claudeSettings(), FileTime.from(Instant.now().minus(Duration.ofDays(1))));
        Path transcript = user.converse(ClaudeFile.id(2));

        assertProblem(transcript.toString(), "no hook reached Loci");

        new Inbox(user.sandbox.home(), new Publisher()).deliver(new Hint(ClientId.CLAUDE, "Stop", null, Instant.now()));
        assertThat(user.loci.run("doctor").status()).isZero();
    }

    @Test
    void aChangeOfFormatIsNotSilent() throws IOException {
        new ClaudeFile(ClaudeFile.id(2))
                .record("hologram", Map.of("text", "hello"))
                .raw("junk\n")
                .writeTo(user.sandbox);
        user.loci.json("setup", "--yes");

        assertThat(user.loci.run("doctor").out())
                .contains("yield no messages", "hologram (1)", "lines that cannot be read", ClaudeFile.id(2));
    }

    @Test
    void damagedFilesAreFindingsAndNotTheEndOfTheCheckup() throws IOException {
        user.loci.json("setup", "--yes");
        Files.writeString(user.sandbox.home().state().resolve("consent.json"), "{");
        Files.writeString(user.sandbox.home().vault().resolve("format.json"), "{");
        Files.writeString(user.claudeSettings(), "{");

        assertProblem("consent.json", "settings.json", "Codex");
    }

    @Test
    void aFileFromTheFutureIsNoMissedHook() throws IOException {
        user.loci.json("setup", "--yes");
        Files.setLastModifiedTime(
                user.converse(ClaudeFile.id(2)), FileTime.from(Instant.now().plus(Duration.ofDays(30))));

        assertThat(user.loci.run("doctor").status()).isZero();
    }

    @Test
    void aCaptureThatFailsIsToldEverywhereUntilOneSucceeds() throws IOException {
        user.loci.json("setup", "--yes");
        user.converse(ClaudeFile.id(2));
        CommandRunner onAFullDisk = user.loci.watchedBy((_, file) -> {
            if (file.startsWith(user.sandbox.home().vault())) {
                throw new IOException("No space left on device");
            }
        });

        assertThat(onAFullDisk.run("sync").status()).isEqualTo(3);
        assertThat(brief()).contains("failing to capture", "No space left");
        assertThat(onAFullDisk.run("context").out()).contains("failing to capture");
        assertThat(onAFullDisk.run("status").out()).contains("No space left");
        assertThat(onAFullDisk.run("doctor").status()).isEqualTo(1);

        assertThat(user.loci.run("doctor").status()).isZero();
        assertThat(brief()).doesNotContain("failing");
    }

    @Test
    void theBriefTellsOfHintsThatCannotBeLeftOrThatNoWorkerTakes() throws IOException {
        Path inTheWay = user.sandbox.write("loci/state/inbox", "");
        assertThat(brief()).contains("failing to capture", "inbox");

        Files.delete(inTheWay);
        new Trouble(user.sandbox.home()).clear();
        user.variables.remove("LOCI_WORKER");
        assertThat(brief()).isEmpty();
        for (Path hint : new Inbox(user.sandbox.home(), new Publisher()).files()) {
            Files.setLastModifiedTime(hint, FileTime.from(Instant.now().minus(Duration.ofHours(1))));
        }
        assertThat(brief()).contains("no worker takes them");
    }

    @Test
    void aWriteLockIsAProblemOnlyIfItsHolderHasNoPulse() throws IOException {
        user.loci.json("setup", "--yes");
        try (var other = new Loci(user.sandbox.home(), new Publisher())) {
            other.capture()
                    .exclusively(
                            Progress.SILENT,
                            () -> assertThat(user.loci.run("doctor").status()).isZero());
        }
        try (var _ = Lock.acquire(user.sandbox.home().lock("write"))) {
            assertThat(user.loci.run("doctor").out()).contains("Problem: Nothing can be kept", "write.lock");
        }
    }

    @Test
    void whatGitLeftInTheWayIsNamed() throws IOException {
        user.loci.json("remember", "Prices are in cents.");
        Path merge = user.sandbox.write("loci/memories/.git/MERGE_HEAD", "");
        assertProblem("merge or rebase is under way");

        Files.delete(merge);
        for (String lock : List.of("index.lock", "refs/heads/main.lock")) {
            Files.setLastModifiedTime(user.sandbox.write("loci/memories/.git/" + lock, ""), FileTime.fromMillis(0));
        }
        assertProblem("index.lock", "main.lock");
    }

    private String brief() {
        String payload = Json.pretty(Map.of(
                "hook_event_name",
                "SessionStart",
                "source",
                "startup",
                "session_id",
                UUID.randomUUID().toString()));
        return Hook.run(
                List.of("claude"),
                new ByteArrayInputStream(payload.getBytes(UTF_8)),
                user.loci.environment(),
                Optional.empty());
    }

    @Test
    void hooksFromBeforeGuardsAreNamedAndCompletedWithoutMovingAny() throws IOException {
        user.loci.json("setup", "--yes");
        Path file = user.sandbox.codexHome().resolve("hooks.json");
        JsonNode settings = Json.MAPPER.readTree(file);
        var groups = (ArrayNode) settings.requiredAt("/hooks/PreToolUse");
        JsonNode forGuards = groups.remove(1);
        groups.addObject().putArray("hooks").addObject().put("type", "command").put("command", "mine");
        Files.writeString(file, Json.pretty(settings));
        String id = user.loci.json("remember", "Never push.").required("id").asString();
        String[] guard = {"rules", "guard", id, "--command", "git push", "--yes"};

        assertProblem("lacks Loci's hook for PreToolUse (Bash)");
        assertThat(user.loci.run(guard).err())
                .contains("lacks Loci's hook for PreToolUse (Bash)", "loci setup --client codex");

        user.loci.json("setup", "--yes");
        groups.add(forGuards);
        assertThat(Json.MAPPER.readTree(file)).isEqualTo(settings);
        assertThat(user.loci.json(guard).required("problems")).isEmpty();
    }
}
