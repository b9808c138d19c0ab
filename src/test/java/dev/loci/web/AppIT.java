package dev.loci.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.model.ClientId;
import dev.loci.testing.Built;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Eventually;
import dev.loci.testing.Finished;
import dev.loci.testing.Samples;
import dev.loci.testing.UserTest;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The built program's app, served by its worker. */
class AppIT extends UserTest {
    private String printedUrl() {
        ProcessBuilder command = new Built(sandbox).command("open", "--print-url");
        command.environment().remove("LOCI_WORKER");
        return Finished.run(command).out().strip();
    }

    private Visitor open() throws IOException, InterruptedException {
        return new Visitor(printedUrl());
    }

    @AfterEach
    void stopTheWorker() throws IOException {
        new WorkerClient(sandbox.home()).stop();
    }

    @Test
    void aWorkerCountsAsStoppedOnlyOnceItsAppHasEnded() throws Exception {
        new Consent(sandbox.home(), new Publisher())
                .approve(Approval.withHistory(ClientId.CLAUDE, sandbox.claudeHome()));
        shortTalk(ONE).writeTo(sandbox);

        // The sync with which the app opens waits for this lock, so the app has a job in hand when the worker ends.
        try (var _ = Lock.acquire(sandbox.home().lock("write"))) {
            URI app = URI.create(printedUrl());
            assertThat(new WorkerClient(sandbox.home()).stop()).isTrue();

            assertThatThrownBy(() -> new Socket(app.getHost(), app.getPort()).close())
                    .isInstanceOf(ConnectException.class);
        }
    }

    @Test
    void eachFolderIsConnectedByItselfAndNoOfferOfHistoryIsLost() throws Exception {
        shortTalk(ONE).writeTo(sandbox);
        Path typed = sandbox.userHome().resolve(".claude-work");
        sandbox.write(
                ".claude-work/projects/-shop/" + TWO + ".jsonl",
                new ClaudeFile(TWO).user("Herons nest early.").text());
        new Samples(sandbox, List.of("Where do orders go?", "Into SQLite.")).write(ClientId.CODEX);
        Path broken = sandbox.write(".gemini/settings.json", "{\"hooks\": [");

        try (Visitor app = open()) {
            assertThat(app.post("/connect", "client", "claude", "folder", "~/.claude-work")
                            .body())
                    .contains("note good");
            assertThat(typed.resolve("settings.json")).content().contains("SessionStart");
            assertThat(sandbox.claudeHome().resolve("settings.json")).doesNotExist();
            app.post("/connect", "client", "codex");
            assertThat(app.post("/connect", "client", "gemini").body())
                    .containsPattern("note failed\" role=\"alert\">\\s*Gemini CLI is not fully connected: .*"
                            + Pattern.quote(broken.toString()))
                    .doesNotContain("note good");

            Eventually.holds(() -> app.read("/connections").contains("Import this history?"));
            app.post("/connections", "do", "import", "preview", Visitor.field(app.read("/connections"), "preview"));
            Eventually.holds(() -> app.read("/connections").contains("from 2 files."));
        }
        assertThat(texts(loci.sessions(), "id")).containsExactlyInAnyOrder(TWO, Samples.SESSION);
    }

    @Test
    void theWorkerThatErasesAConversationWritesNothingOfItAgain() throws Exception {
        loci.importFrom(
                shortTalk(ONE).writeTo(sandbox),
                new ClaudeFile(TWO)
                        .user("Never use marmalade for money.")
                        .call("Bash", Map.of("command", "make"))
                        .result("Exit code 1\nError: no marmalade", true, Map.of())
                        .assistant("The marmalade is gone.")
                        .writeTo(sandbox));

        try (Visitor app = open()) {
            assertThat(app.read("/brief")).contains("marmalade");
            Eventually.holds(() -> !app.read("/library").contains("Working in the background"));
            assertThat(app.post("/forget", "id", TWO, "now", "yes").body()).contains("is erased");
            assertThat(app.read("/brief") + app.read("/decisions") + app.read("/"))
                    .contains("carts")
                    .doesNotContain("marmalade");
        }
        new WorkerClient(sandbox.home()).stop();

        for (Path file : filesUnder(sandbox.home().root())) {
            assertThat(new String(Files.readAllBytes(file), ISO_8859_1))
                    .as(file.toString())
                    .doesNotContain("marmalade");
        }
    }
}
