package dev.loci.hook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.home.HomeFile;
import dev.loci.model.ClientId;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Eventually;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built program, as clients and users meet it. */
@EnabledOnOs(OS.LINUX) // It finds processes through /proc.
class HookIT extends UserTest {
    private static final String LOCI = Path.of("loci").toAbsolutePath().toString();

    private WorkerClient worker;

    @BeforeEach
    void approveClaude() throws IOException {
        new Consent(sandbox.home(), new Publisher())
                .approve(Approval.withHistory(ClientId.CLAUDE, sandbox.claudeHome()));
        worker = new WorkerClient(sandbox.home());
    }

    @AfterEach
    void stopTheWorker() throws IOException {
        worker.stop();
    }

    private Finished hook(String payload) {
        return Finished.run(sandbox.process(List.of(LOCI, "hook", "claude")), payload);
    }

    private static String payload(String event, Path transcript) {
        return Json.pretty(Map.of(
                "hook_event_name",
                event,
                "session_id",
                ONE,
                "prompt",
                "Where do carts go?",
                "transcript_path",
                transcript.toString()));
    }

    private Finished ask() {
        return Finished.run(sandbox.process(List.of(LOCI, "ask", "--all-projects", "SQLite server")));
    }

    private ProcessHandle runningWorker() throws Exception {
        Eventually.holds(() -> worker.processId().isPresent());
        return ProcessHandle.of(worker.processId().orElseThrow()).orElseThrow();
    }

    @Test
    void fiftyHooksAtOnceStartOneWorkerWhichCapturesThemAll() throws Exception {
        var files = new ArrayList<Path>();
        for (int number = 1; number <= 50; number++) {
            files.add(shortTalk(ClaudeFile.id(number)).writeTo(sandbox));
        }

        Parallel.forEach(
                files,
                files.size(),
                file -> assertThat(hook(payload("SessionEnd", file))).isEqualTo(new Finished(0, "", "")));

        Eventually.holds(() -> loci.sessions().size() == 50);
        assumeTrue(Files.isDirectory(Path.of("/proc/self")), "finding workers by their folder needs /proc");
        Path home = sandbox.home().root().toRealPath();
        assertThat(ProcessHandle.allProcesses().filter(process -> home.equals(workingFolder(process))))
                .containsExactly(runningWorker());
    }

    private static Path workingFolder(ProcessHandle process) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"));
        } catch (IOException e) {
            return null;
        }
    }

    @Test
    void aHungOrKilledWorkerCostsOnlyTime() throws Exception {
        Path file = shortTalk(ONE).writeTo(sandbox);
        assertThat(ask().out()).contains("one server is enough");
        ProcessHandle first = runningWorker();
        assertThat(Finished.run(new ProcessBuilder("sh", "-c", "kill -STOP " + first.pid()))
                        .status())
                .isZero();

        assertThat(hook(payload("UserPromptSubmit", file))).isEqualTo(new Finished(0, "", ""));
        assertThat(ask().out()).contains("one server is enough");

        first.destroyForcibly();
        Eventually.holds(() -> worker.processId().isEmpty());
        assertThat(ask().out()).contains("one server is enough");
        assertThat(runningWorker()).isNotEqualTo(first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\0\1garbage", "{\"hook_event_name\":", "[[[[[[[["})
    void garbageIsMetWithSilence(String payload) {
        assertThat(hook(payload)).isEqualTo(new Finished(0, "", ""));
    }

    @Test
    void inputThatNeverEndsDoesNotHoldTheAgent() throws Exception {
        Process process = sandbox.process(List.of(LOCI, "hook", "claude")).start();
        try {
            assertThat(process.waitFor(Duration.ofMinutes(1))).isTrue();
            assertThat(process.exitValue()).isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"SessionStart", "UserPromptSubmit", "SessionEnd"})
    void aDamagedHomeOrAFullDiskIsToldAtTheStartAndOtherwiseHarmless(String event) throws IOException {
        String payload = payload(event, shortTalk(ONE).writeTo(sandbox));
        // Output to a pipe, which the limit on file size does not touch.
        var limited = List.of("sh", "-c", "(ulimit -f 0; \"$0\" hook claude 2>&1; echo $?) | cat", LOCI);
        String notice = event.equals("SessionStart") ? "\\{.*Loci is failing to capture.*}\n" : "";
        assertThat(Finished.run(sandbox.process(limited), payload).out()).matches(notice + "0\n");
        worker.stop();

        Folders.deleteTree(sandbox.home().root());
        Files.writeString(sandbox.home().root(), "a file where the home should be");

        Finished hooked = hook(payload);
        assertThat(hooked.out() + hooked.err() + hooked.status()).matches(notice + "0");
        Files.delete(sandbox.home().root());
    }

    @Test
    void aHookLoadsNothingHeavy() throws IOException {
        Path classes = sandbox.userHome().resolve("classes.log");
        ProcessBuilder builder = sandbox.process(List.of(LOCI, "hook", "claude"));
        builder.environment()
                .putAll(Map.of("LOCI_JAVA_OPTS", "-Xlog:class+load:file=" + classes, "LOCI_WORKER", "off"));

        Finished.run(builder, payload("SessionStart", sandbox.userHome()));

        assertThat(classes)
                .content()
                .contains("dev.loci.hook.Hook")
                .doesNotContain("lucene", "picocli", "jgit", "snakeyaml", "onnx", "databind");
    }

    @Test
    void aTranscriptFarLargerThanTheHeapImports() throws IOException {
        Path file = shortTalk(ONE).writeTo(sandbox);
        try (var out = Files.newBufferedWriter(file, StandardOpenOption.APPEND)) {
            for (int number = 0; number < 2_000; number++) {
                out.write(new ClaudeFile(ONE)
                        .record("system", Map.of("content", number + "x".repeat(150_000)))
                        .text());
            }
            out.write(new ClaudeFile(ONE)
                    .at("2026-03-02T00:00:00Z")
                    .user("The last word.")
                    .text());
        }
        ProcessBuilder builder = sandbox.process(List.of(LOCI, "import", "--yes"));
        builder.environment().putAll(Map.of("LOCI_JAVA_OPTS", "-Xmx96m", "LOCI_WORKER", "off"));

        Finished imported = Finished.run(builder);

        assertThat(imported.status()).as(imported.err()).isZero();
        assertThat(loci.messages(ONE)).endsWith("user: The last word.");
    }

    @Test
    void aGuardNeedsNoWorkerAndNothingHeavyEvenAfterTheMemoriesHaveChanged() throws IOException {
        String id = loci.json("remember", "Never push.").required("id").asString();
        loci.json("rules", "guard", id, "--command", "git push", "--yes");
        loci.json("remember", "Prices are in cents.");
        Path logs = Files.createDirectory(sandbox.userHome().resolve("classes"));
        ProcessBuilder builder = sandbox.process(List.of(LOCI, "hook", "codex"));
        builder.environment().put("LOCI_JAVA_OPTS", "-Xlog:class+load:file=" + logs.resolve("%p"));

        Finished hooked = Finished.run(
                builder,
                Json.pretty(Map.of(
                        "hook_event_name",
                        "PreToolUse",
                        "tool_name",
                        "Bash",
                        "tool_input",
                        Map.of("command", "git push"))));

        assertThat(hooked.out()).contains("\"deny\"", "Never push.");
        assertThat(sandbox.home().path(HomeFile.WORKER)).doesNotExist();
        assertThat(Folders.list(logs))
                .anySatisfy(log -> assertThat(log)
                        .content()
                        .contains("dev.loci.hook.Guarding")
                        .doesNotContain("lucene", "picocli", "jgit", "snakeyaml", "onnx", "databind"));
    }
}
