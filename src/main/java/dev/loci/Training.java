package dev.loci;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.cli.Cli;
import dev.loci.cli.common.Terminal;
import dev.loci.disk.Publisher;
import dev.loci.guard.ReadyGuards;
import dev.loci.home.Approval;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.injection.ReadyBriefs;
import dev.loci.model.ClientId;
import dev.loci.model.Guard;
import dev.loci.worker.Program;
import dev.loci.worker.Request;
import dev.loci.worker.StandInWorker;
import dev.loci.worker.WorkerClient;
import dev.loci.worker.WorkerStarter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A rehearsal of everyday commands in a scratch home, which the JVM records to make its start-up caches: {@code light} for
 * hooks and calls to the worker, {@code ask} for questions to a home that {@code history} has filled, {@code full} for the rest.
 */
public final class Training {
    private static final String SESSION = "0b5c1e52-7d0e-4c6f-9a57-3f1d2a9c8e41";

    private static final int LONG_SESSION_TURNS = 150;

    private Training() {}

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[1]).toAbsolutePath();
        var environment = new Environment(
                Map.of(
                        "HOME",
                        folder.toString(),
                        "USERPROFILE",
                        folder.toString(),
                        "LOCI_HOME",
                        folder.resolve("loci").toString()),
                folder,
                Environment.Platform.current(),
                Environment.ofProcess().clock());
        switch (args[0]) {
            case "light" -> light(environment);
            case "history" -> history(environment);
            case "ask" -> ask(environment);
            default -> full(environment);
        }
    }

    private static void light(Environment environment) throws IOException {
        var program = Optional.of(new Program(Path.of("false"), "training"));
        Program.running();
        Home home = Home.locate(environment);
        Path folder = environment.workingFolder();
        Files.writeString(
                Files.createDirectories(folder.resolve(".git")).resolve("config"),
                "[remote \"origin\"]\nurl = host:acme/shop.git\n");
        var brief = new ReadyBriefs.Ready(
                "acme/shop",
                folder.toString(),
                null,
                Instant.EPOCH,
                1,
                List.of("a"),
                List.of("a"),
                ReadyBriefs.AGE,
                List.of());
        new ReadyBriefs(home, new Publisher()).store(brief.project(), List.of(brief));
        new Publisher().publish(home.path(HomeFile.GUARDS), new byte[0]);
        var guard = new ReadyGuards.Ready(
                new Guard(List.of("git push -f"), List.of("a/**", "*.b"), Guard.Action.STOP), List.of("acme/*"), "");
        new ReadyGuards(
                        ReadyGuards.approvals(home),
                        folder.resolve("none").toString(),
                        ReadyGuards.circumstances(home, folder.resolve("none")),
                        Long.MAX_VALUE,
                        List.of(guard))
                .write(home, new Publisher());
        String command = """
                {"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":
                 "cd a && A=$(ls) sudo git -C . push -f 2>&1 | tee b; bash -c 'rm -r c; cp d e; sed -i s f' <<E\\nE"}}""";
        Main.hook(List.of("hook", "claude"), new ByteArrayInputStream(command.getBytes(UTF_8)), environment, program);
        // First with no worker, so that one is spawned, and then with a stand-in that answers.
        hook("SessionStart", environment, program);
        try (var _ = StandInWorker.listen(home, program.get())) {
            for (String event : List.of("Stop", "UserPromptSubmit", "PreToolUse")) {
                hook(event, environment, program);
            }
            Main.throughWorker(List.of("ask"), environment, program);
            new WorkerClient(home).run(program.get(), new Request(new Request.OpenApp(), Environment.ofProcess()));
        }
    }

    private static void hook(String event, Environment environment, Optional<Program> program) {
        String payload = """
                {"session_id":"s","transcript_path":"/none","prompt":"Größe?\\n","active":false,"tasks":[{"n":1.5}],
                 "tool_name":"apply_patch","tool_input":{"command":"*** Add File: a"},"hook_event_name":"EVENT"}""";
        Main.hook(
                List.of("hook", "claude"),
                new ByteArrayInputStream(payload.replace("EVENT", event).getBytes(UTF_8)),
                environment,
                program);
    }

    private static void history(Environment environment) throws IOException {
        Path folder = environment.userHome();
        Path claude = Files.createDirectories(folder.resolve(".claude/projects/-shop"))
                .resolve(SESSION + ".jsonl");
        Path codex =
                Files.createDirectories(folder.resolve(".codex/sessions")).resolve("rollout-" + SESSION + "0.jsonl");
        Files.writeString(claude, """
                {"type":"user","uuid":"a","sessionId":"s","cwd":"/shop","timestamp":"2026-01-02T03:04:05.678Z","message":{"content":"Where do carts go? token=abc"}}
                {"type":"assistant","uuid":"b","message":{"content":[{"type":"text","text":"In SQLite, see cartStore."},{"type":"tool_use","id":"t","name":"Bash","input":{"command":"ls"}}]}}
                """);
        Files.writeString(codex, """
                {"timestamp":"2026-01-02T03:04:05.678Z","type":"session_meta","payload":{"id":"c","cwd":"/shop"}}
                {"type":"event_msg","payload":{"type":"user_message","message":"Why did we choose SQLite?"}}
                """);
        // A decision for the ledger, and a word so common that the index packs its list.
        for (int turn = 0; turn < LONG_SESSION_TURNS; turn++) {
            Files.writeString(
                    claude.resolveSibling(SESSION.replace('0', '1') + ".jsonl"),
                    """
            {"type":"user","uuid":"uNUMBER","sessionId":"l","cwd":"/shop","timestamp":"2026-01-03T03:04:05.678Z","message":{"content":"Never print the café’s menu on Sundays."}}
            {"type":"assistant","uuid":"aNUMBER","message":{"content":[{"type":"text","text":"The menu is printed on Mondays, because it changes then."}]}}
            """.replace("NUMBER", Integer.toString(turn)),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }
        try (var loci = new Loci(Home.locate(environment), new Publisher())) {
            loci.consent().approve(Approval.withHistory(ClientId.CLAUDE, folder.resolve(".claude")));
        }
        run(environment, "import", "--yes");
        Files.writeString(claude, """
                {"type":"user","uuid":"c","message":{"content":[{"type":"tool_result","tool_use_id":"t","content":"cart.js"}]}}
                """, StandardOpenOption.APPEND);
        run(environment, "sync", "--json");
        // With vectors, a question loads the model.
        run(environment, "index", "--wait");
        // The next process finds the index's layout saved, as most do.
        run(environment, "ask", "--all-projects", "menu");
    }

    private static void ask(Environment environment) throws IOException {
        var program = new Program(Path.of("false"), "training");
        Main.throughWorker(List.of("ask"), environment, Optional.of(program));
        WorkerStarter.wake(Home.locate(environment), environment, program);
        run(environment, "ask", "--all-projects", "why did we choose SQLite for the carts?");
        run(environment, "ask", "--json", "--project", "shop", "--by", "session", "--limit", "10", "--", "cart store");
        run(environment, "ask", "--json", "--all-projects", "why did I choose SQLite in March for shoppingCart?");
        run(environment, "ask", "--json", "--all-projects", "when is the café’s menu printed?");
    }

    private static void full(Environment environment) throws IOException {
        history(environment);
        ask(environment);
        run(environment, "sessions", "--all-projects");
        run(environment, "sessions", "--all-projects", "--json");
        run(environment, "show", SESSION);
        run(environment, "context", "--project", "shop");
        run(environment, "decisions", "--all-projects", "--json");
        run(environment, "index", "--json");
        run(environment, "remember", "We chose SQLite for the carts, because it needs no server.");
        run(
                environment,
                "remember",
                "--json",
                "--kind",
                "error",
                "--op-id",
                "1",
                "Carts were lost when SQLite was locked.");
        run(environment, "memories");
        run(environment, "memories", "--json", "--tag", "sqlite", "--as-of", "2100-01-01");
        run(environment, "palace");
        serve(environment);
        run(environment, "curate");
        run(environment, "ask", "--all-projects", "why SQLite?");
    }

    /** Clients wait only briefly for an MCP server before they go on without its tools. */
    private static void serve(Environment environment) {
        byte[] requests = """
                {"jsonrpc":"2.0","id":"probe","method":"server/discover","params":{}}
                {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{"roots":{},"elicitation":{"form":{},"url":{}}},"clientInfo":{"name":"training","version":"1"}}}
                {"jsonrpc":"2.0","id":1,"method":"tools/list"}
                {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"search","arguments":{"query":"SQLite","project":"*"}}}
                """.getBytes(UTF_8);
        OutputStream nowhere = OutputStream.nullOutputStream();
        Cli.run(
                List.of("mcp"),
                environment,
                new Terminal(new ByteArrayInputStream(requests), nowhere, nowhere, false, environment));
    }

    private static void run(Environment environment, String... arguments) throws IOException {
        var err = new ByteArrayOutputStream();
        var terminal =
                new Terminal(InputStream.nullInputStream(), OutputStream.nullOutputStream(), err, false, environment);
        if (Cli.run(List.of(arguments), environment, terminal) > 1) {
            throw new IOException("loci " + arguments[0] + " failed: " + err.toString(UTF_8));
        }
    }
}
