package dev.loci.durability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Json;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.model.ClientId;
import dev.loci.testing.Built;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Eventually;
import dev.loci.testing.Finished;
import dev.loci.testing.McpClient;
import dev.loci.testing.UserTest;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Twenty agents at once, whose worker is killed at every turn. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class CrowdIT extends UserTest {
    private static final int AGENTS = 20;
    private static final int TURNS = 4;

    private final Set<Long> killed = ConcurrentHashMap.newKeySet();

    @AfterEach
    void stopTheWorker() throws IOException {
        new WorkerClient(sandbox.home()).stop();
    }

    @Test
    void everyByteArrivesOnce() throws Exception {
        loci.json("settings", "embeddings", "off");
        new Consent(sandbox.home(), new Publisher())
                .approve(Approval.withHistory(ClientId.CLAUDE, sandbox.claudeHome()));
        List<Integer> agents = IntStream.range(0, AGENTS).boxed().toList();
        List<ClaudeFile> talks = agents.stream()
                .map(agent -> new ClaudeFile(ClaudeFile.id(agent)))
                .toList();
        Files.createDirectories(fileOf(0).getParent());

        Parallel.forEach(agents, AGENTS, agent -> {
            for (int turn = 0; turn < TURNS; turn++) {
                takeTurn(agent, turn, talks.get(agent));
            }
        });

        assertThat(killed).hasSizeGreaterThanOrEqualTo(2);
        assertThat(hook(0).status()).isZero();
        for (int agent : agents) {
            String id = ClaudeFile.id(agent);
            // `source` does not sync, so it is the hooks and workers that have captured this.
            Eventually.holds(
                    () -> loci.run("source", id).out().equals(talks.get(agent).text()));
            Eventually.holds(() -> loci.messages(id).size() >= 2 * TURNS);
            assertThat(loci.messages(id)).hasSize(2 * TURNS).doesNotHaveDuplicates();
            assertThat(loci.run("source", id, "--revision", "2").status()).isNotZero();
        }
        assertThat(loci.json("memories", "--all-projects").path("memories")).hasSize(AGENTS / 5);
        assertThat(loci.json("check").required("damage")).isEmpty();
    }

    /** The hook runs while a record is half written. */
    private void takeTurn(int agent, int turn, ClaudeFile talk) throws IOException {
        int before = talk.text().length();
        String added = talk.user("Where do carts of agent %d go in turn %d?".formatted(agent, turn))
                .assistant("To table %d of SQLite.".formatted(turn))
                .text()
                .substring(before);
        append(agent, added.substring(0, added.length() - 30));
        assertThat(hook(agent)).isEqualTo(new Finished(0, "", ""));
        append(agent, added.substring(added.length() - 30));

        int chore = (agent + turn * 3) % AGENTS;
        if (chore % 10 == 0) {
            killTheWorker();
        } else if (chore % 10 == 1) {
            Finished asked = run("", "ask", "--all-projects", "carts");
            assertThat(asked.status()).as(asked.err()).isIn(0, 1);
        } else if (chore % 10 == 2) {
            callTool("search", Map.of("query", "carts", "project", "*"));
        }
        if (turn == 1 && agent % 5 == 0) {
            callTool("remember", Map.of("text", "Ticket %d is about area%1$d.".formatted(agent)));
        }
    }

    private void killTheWorker() throws IOException {
        var worker = new WorkerClient(sandbox.home());
        try {
            Eventually.holds(() -> {
                ProcessHandle running =
                        worker.processId().flatMap(ProcessHandle::of).orElse(null);
                if (running == null) {
                    hook(0);
                } else if (running.destroyForcibly()) {
                    killed.add(running.pid());
                }
                return running != null;
            });
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    private void callTool(String tool, Map<String, ?> arguments) {
        Finished server = run(McpClient.request(tool, arguments), "mcp");
        assertThat(Json.MAPPER.readTree(server.out()).at("/result/isError").asString(""))
                .as("%s", server)
                .isEqualTo("false");
    }

    private Finished hook(int agent) {
        var payload = Map.of(
                "hook_event_name",
                "Stop",
                "session_id",
                ClaudeFile.id(agent),
                "transcript_path",
                fileOf(agent).toString());
        return run(Json.pretty(payload), "hook", "claude");
    }

    private Finished run(String input, String... arguments) {
        ProcessBuilder builder = new Built(sandbox).command(arguments);
        builder.environment().remove("LOCI_WORKER");
        return Finished.run(builder, input);
    }

    private void append(int agent, String text) throws IOException {
        Files.write(fileOf(agent), text.getBytes(UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private Path fileOf(int agent) {
        return sandbox.claudeHome().resolve("projects/-home-dev-shop/" + ClaudeFile.id(agent) + ".jsonl");
    }
}
