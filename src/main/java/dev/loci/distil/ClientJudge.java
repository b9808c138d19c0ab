package dev.loci.distil;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.home.Environment;
import dev.loci.home.SearchPath;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.redact.Redactor;
import dev.loci.text.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The person's own client, run without a transcript, hooks or a shell, so that nothing of it is captured and no stored text can act. */
record ClientJudge(ClientId client, Path program, Environment environment) implements Judge {
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final List<ClientId> CLIENTS = List.of(ClientId.CLAUDE, ClientId.CODEX);

    static ClientJudge find(@Nullable String wanted, Environment environment) {
        List<ClientId> clients = CLIENTS.stream()
                .filter(client -> wanted == null || client.toString().equals(wanted))
                .toList();
        if (clients.isEmpty()) {
            throw LociException.usage("'%s' cannot distil. Choose from claude, codex and %s.".formatted(wanted, MODEL));
        }
        return clients.stream()
                .flatMap(client -> SearchPath.find(environment, client.toString())
                        .map(program -> new ClientJudge(client, program, environment))
                        .stream())
                .findFirst()
                .orElseThrow(() -> LociException.failure(
                        wanted == null
                                ? "Neither `claude` nor `codex` is on the PATH, and no model is configured. Name one with `loci settings answer.url URL`."
                                : "`%s` is not on the PATH.".formatted(wanted)));
    }

    @Override
    public String title() {
        return client.title() + ", under your account";
    }

    @Override
    public String ask(String instructions, String prompt) throws IOException {
        // An empty folder has no instructions or settings of a project.
        Path folder = Files.createTempDirectory("loci-distil");
        try {
            Files.writeString(folder.resolve("settings.json"), "{\"disableAllHooks\": true}");
            var builder = new ProcessBuilder(Stream.concat(Stream.of(program.toString()), arguments().stream())
                            .toList())
                    .directory(folder.toFile())
                    .redirectOutput(folder.resolve("reply").toFile())
                    .redirectError(ProcessBuilder.Redirect.PIPE);
            builder.environment().clear();
            builder.environment().putAll(environment.withoutAgent().in(folder).variablesOfChild());
            return replyOf(builder.start(), instructions + "\n\n" + prompt, folder.resolve("reply"));
        } finally {
            Folders.deleteTree(folder);
        }
    }

    private List<String> arguments() {
        return client == ClientId.CLAUDE
                ? List.of(
                        "--print",
                        "--no-session-persistence",
                        "--settings",
                        "settings.json",
                        "--strict-mcp-config",
                        "--disable-slash-commands",
                        "--tools=")
                : List.of(
                        "exec",
                        "--ephemeral",
                        "--skip-git-repo-check",
                        "--sandbox",
                        "read-only",
                        "--disable",
                        "hooks",
                        "--disable",
                        "shell_tool",
                        "-");
    }

    /** The request goes through pipes, since Codex repeats it among its messages and no file should hold it. */
    private String replyOf(Process process, String request, Path reply) throws IOException {
        var stop = new Thread(() -> end(process));
        Runtime.getRuntime().addShutdownHook(stop);
        CompletableFuture<Process> exit = process.onExit()
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .whenComplete((_, _) -> end(process));
        Thread.startVirtualThread(() -> {
            try (OutputStream in = process.getOutputStream()) {
                in.write(request.getBytes(UTF_8));
            } catch (IOException endedEarly) {
                // Its status and its messages say why.
            }
        });
        String messages = new String(process.getErrorStream().readAllBytes(), UTF_8);
        boolean inTime = exit.handle((_, late) -> late == null).join();
        Runtime.getRuntime().removeShutdownHook(stop);
        String answer = new String(Files.readAllBytes(reply), UTF_8);
        if (!inTime || process.exitValue() != 0) {
            String last = (answer.isBlank() ? messages : answer).strip().lines().reduce("", (_, line) -> line);
            throw LociException.failure(
                    inTime
                            ? "%s ended with status %d: %s"
                                    .formatted(
                                            client.title(),
                                            process.exitValue(),
                                            Texts.oneLine(Redactor.redact(last), 300))
                            : "%s did not answer within %d minutes.".formatted(client.title(), PATIENCE.toMinutes()));
        }
        return answer;
    }

    private static void end(Process process) {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }
}
