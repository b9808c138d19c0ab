package dev.loci.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Json;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.home.Home;
import dev.loci.hook.Hook;
import dev.loci.model.Cancellation;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Eventually;
import dev.loci.testing.UserTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class WorkerTest extends UserTest {
    private static final Program PROGRAM = new Program(Path.of("unused"), "build");

    private final Request request =
            new Request(new Request.RunTyped(List.of("ask", "größe"), false), Map.of(), Path.of("/"));
    private final CountDownLatch givenUp = new CountDownLatch(1);
    private WorkerClient client;
    private CompletableFuture<Void> ended;

    @BeforeEach
    void approveClaude() throws IOException {
        new Consent(sandbox.home(), new Publisher())
                .approve(Approval.withHistory(ClientId.CLAUDE, sandbox.claudeHome()));
        client = new WorkerClient(sandbox.home());
    }

    @AfterEach
    void stopWorker() throws Exception {
        client.stop();
        if (ended != null) {
            ended.get(1, TimeUnit.MINUTES);
        }
    }

    private WorkerReply echoOrSearch(Request asked) {
        try {
            while (((Request.RunTyped) asked.job()).arguments().isEmpty()) {
                Cancellation.check();
                LockSupport.parkNanos(1_000_000);
            }
        } catch (LociException e) {
            givenUp.countDown();
        }
        return new WorkerReply(1, String.join(" ", ((Request.RunTyped) asked.job()).arguments()), "warning");
    }

    @Test
    void anEndlessSearchEndsWhenItsCallerLeaves() throws Exception {
        start(sandbox.home(), Duration.ofHours(1));

        assertThat(client.run(
                        PROGRAM,
                        new Request(new Request.RunTyped(List.of(), false), Map.of(), Path.of("/")),
                        Duration.ofMillis(300)))
                .isEmpty();

        assertThat(givenUp.await(1, TimeUnit.MINUTES)).isTrue();
        assertThat(client.isFrozen(Duration.ofMinutes(1))).isFalse();
    }

    private void start(Home home, Duration idle) throws Exception {
        ended = CompletableFuture.runAsync(
                () -> {
                    try (var app = new Loci(home, new Publisher())) {
                        var worker = new Worker(app, this::echoOrSearch, idle);
                        try (var _ = worker.claim().orElseThrow()) {
                            worker.run(PROGRAM.buildId());
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                work -> new Thread(work).start());
        Eventually.holds(() ->
                ended.isDone() || new WorkerClient(home).run(PROGRAM, request).isPresent());
    }

    @Test
    void itRunsCommandsOfItsOwnBuildUntilItIsStopped() throws Exception {
        start(sandbox.home(), Duration.ofHours(1));

        assertThat(client.run(PROGRAM, request)).contains(new WorkerReply(1, "ask größe", "warning"));
        assertThat(client.run(new Program(Path.of("unused"), "newer"), request)).isEmpty();
        assertThat(client.stop()).isTrue();
        assertThat(client.run(PROGRAM, request)).isEmpty();
        assertThat(client.stop()).isFalse();
    }

    @Test
    void itEmbedsWhatItHasCaptured() throws Exception {
        new ClaudeFile(ONE).user("Where do carts go?").writeTo(sandbox);
        start(sandbox.home(), Duration.ofHours(1));

        Eventually.holds(() -> loci.json("index").at("/embedding/embedded").asInt() == 1);
    }

    @Test
    void itFollowsAFileAfterTheLastHook() throws Exception {
        start(sandbox.home(), Duration.ofHours(1));
        var talk = new ClaudeFile(ONE).user("Where do carts go?");
        String payload = Json.pretty(Map.of(
                "hook_event_name",
                "UserPromptSubmit",
                "transcript_path",
                talk.writeTo(sandbox).toString()));
        Hook.run(
                List.of("claude"),
                new ByteArrayInputStream(payload.getBytes(UTF_8)),
                sandbox.environment(),
                Optional.of(PROGRAM));
        Eventually.holds(() -> loci.run("source", ONE).out().equals(talk.text()));

        talk.assistant("SQLite.").writeTo(sandbox);

        Eventually.holds(() -> loci.run("source", ONE).out().equals(talk.text()));
    }

    @Test
    void itEndsWhenIdle() throws Exception {
        start(sandbox.home(), Duration.ofMillis(1));

        assertThat(ended).succeedsWithin(Duration.ofMinutes(1));
    }

    @Test
    void itEndsWhenItsHomeVanishesAndDoesNotMakeItAgain() throws Exception {
        start(sandbox.home(), Duration.ofHours(1));

        Files.move(sandbox.home().root(), sandbox.userHome().resolve("moved"));

        assertThat(ended).succeedsWithin(Duration.ofMinutes(1));
        assertThat(sandbox.home().root()).doesNotExist();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aHomeWhosePathIsTooLongForASocketStillHasAWorker() throws Exception {
        var deep = new Home(sandbox.userHome().resolve("long-".repeat(30))).create();
        client = new WorkerClient(deep);
        start(deep, Duration.ofHours(1));
        Path socket = Sockets.of(deep, PROGRAM.buildId());

        assertThat(client.run(PROGRAM, request)).isPresent();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())))
                .isEqualTo("rwx------");
        client.stop();
        assertThat(socket.getParent()).doesNotExist();
    }

    @Test
    void aHungWorkerIsGivenUpOn() throws IOException {
        Sockets.prepare(sandbox.home(), new Publisher());
        try (var _ = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(Sockets.of(sandbox.home(), PROGRAM.buildId())))) {
            assertThat(client.run(PROGRAM, request)).isEmpty();
            assertThat(client.isFrozen(Duration.ofMillis(50))).isTrue();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void fiftyCallersAtOnceSpawnOneWorker() throws Exception {
        Path launcher = sandbox.write("launcher", "#!/bin/sh\necho $$ >>\"$LOCI_HOME/../spawned\"\nexec sleep 60\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Path spawned = sandbox.userHome().resolve("spawned");

        Parallel.forEach(
                Collections.nCopies(50, 0),
                50,
                _ -> WorkerStarter.wake(sandbox.home(), sandbox.environment(), new Program(launcher, "build")));

        Eventually.holds(() -> Files.exists(spawned) && Files.size(spawned) > 0);
        List<ProcessHandle> children = ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").matches(".*(sleep 60|worker run)"))
                .toList();
        children.forEach(child -> {
            child.destroy();
            child.onExit().join();
        });
        assertThat(children).hasSize(1);
    }
}
