package dev.loci.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Json;
import dev.loci.home.Environment;
import dev.loci.home.HomeFile;
import dev.loci.hook.Hook;
import dev.loci.model.Guard;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import dev.loci.testing.Talk;
import dev.loci.testing.UserTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class GuardTest extends UserTest {
    private static final String RULE = "Never push; I do that myself.";

    private MemoryUser user;
    private Path shop;
    private String id;

    @BeforeEach
    void layDownARule() throws IOException {
        user = MemoryUser.in(sandbox.userHome());
        shop = user.loci().environment().workingFolder();
        id = user.remember("--kind", "constraint", RULE);
    }

    private JsonNode guard(String... more) {
        return user.json(Stream.concat(Stream.of("rules", "guard", id, "--yes"), Stream.of(more))
                .toArray(String[]::new));
    }

    private CommandRunner with(Map<String, String> more) {
        Environment usual = user.loci().environment();
        var variables = new HashMap<>(usual.variables());
        variables.putAll(more);
        return new CommandRunner(new Environment(variables, shop, usual.platform(), usual.clock()));
    }

    /** As a hook does, which starts the program for the renewal. */
    private Optional<GuardCheck.Objection> check(String command, Path folder) throws Exception {
        return new GuardCheck(sandbox.home(), user.loci().environment())
                .check(new GuardCheck.Call(command, List.of(), folder), () -> user.run("rules", "guard"));
    }

    private boolean stops(String command) throws Exception {
        return check(command, shop).isPresent();
    }

    private JsonNode hook(String client, String event, String tool, Object input) {
        String payload = Json.pretty(Map.of(
                "hook_event_name",
                event,
                "session_id",
                ONE,
                "agent_id",
                "a1",
                "cwd",
                shop.toString(),
                "tool_name",
                tool,
                "tool_input",
                input));
        return Json.MAPPER.readTree(Hook.run(
                List.of(client),
                new ByteArrayInputStream(payload.getBytes(UTF_8)),
                with(Map.of("LOCI_RECALL", "off")).environment(),
                Optional.empty()));
    }

    private Path checkout(String folder, String project) throws IOException {
        sandbox.write(
                folder + "/.git/config", "[remote \"origin\"]\n\turl = git@example.com:%s.git\n".formatted(project));
        return sandbox.userHome().resolve(folder);
    }

    @Test
    void thePersonSeesWhatItWouldHaveStoppedAndIsAsked() throws Exception {
        var talk = new Talk(1);
        talk.file().in(shop);
        talk.person("Ship it")
                .passes("make && git push origin main", "")
                .passes("echo 'git push'", "")
                .file()
                .call(
                        "Edit",
                        Map.of("file_path", shop.resolve("dist/a.js").toString(), "old_string", "a", "new_string", "b"))
                .result("Done", false, Map.of());
        talk.importInto(sandbox);
        var other = new Talk(2);
        other.file().in(checkout("blog", "acme/blog"));
        other.person("Ship another project").passes("git push elsewhere", "").importInto(sandbox);
        String[] line = {"rules", "guard", id, "--command", "git push", "--path", "dist"};

        Finished declined = user.loci().answering("n\n", line);

        assertThat(declined.out())
                .contains("(3), it would have stopped 2:", "  git push origin main  (loci show ", "edit dist/a.js")
                .doesNotContain("echo");
        assertThat(user.run(line).status()).isEqualTo(2);
        assertThat(guard("--command", "git push", "--dry-run").path("on").asBoolean())
                .isFalse();
        assertThat(user.subjects()).hasSize(1);
        assertThat(stops("git push")).isFalse();

        assertThat(user.loci().answering("y\n", line).err()).contains("The guard is on");
        assertThat(check("git push", shop).orElseThrow().reason()).contains("`git push`", RULE);
        assertThat(user.fileOf(id)).content().contains("guard:", "git push", "dist");

        user.json("rules", "guard", id, "--off");
        assertThat(stops("git push")).isFalse();
        assertThat(user.fileOf(id)).content().doesNotContain("guard");
    }

    @Test
    void eachClientIsAnsweredInItsOwnFormAlsoForASubagentAndWithRecallOff() {
        guard("--command", "git push", "--path", "dist/**");
        var push = Map.of("command", "echo %s; git push; echo %<s".formatted("x".repeat(30_000)));
        String patch = "*** Begin Patch\n*** Add File: a\n*** Update File: dist/a.js\n*** End Patch";

        for (JsonNode answer : List.of(
                hook("claude", "PreToolUse", "Bash", push),
                hook(
                        "claude",
                        "PreToolUse",
                        "Write",
                        Map.of("file_path", shop.resolve("dist/a.js").toString())),
                hook("codex", "PreToolUse", "apply_patch", Map.of("command", patch)),
                hook("codex", "PreToolUse", "Bash", Map.of("command", "apply_patch <<'EOF'\n" + patch + "\nEOF")))) {
            assertThat(answer.at("/hookSpecificOutput/permissionDecision").asString())
                    .isEqualTo("deny");
            assertThat(answer.at("/hookSpecificOutput/permissionDecisionReason").asString())
                    .contains(RULE);
        }
        assertThat(hook("gemini", "BeforeTool", "run_shell_command", Map.of("command", "rm a.js", "dir_path", "dist"))
                        .path("decision")
                        .asString())
                .isEqualTo("deny");
        assertThat(hook("copilot", "PreToolUse", "Edit", Map.of("path", "dist/a.js"))
                        .path("permissionDecision")
                        .asString())
                .isEqualTo("deny");
        assertThat(hook("claude", "PreToolUse", "Bash", Map.of("command", "git status")))
                .isEmpty();
        assertThat(hook("codex", "PostToolUse", "Bash", push)).isEmpty();

        guard("--action", "ask");
        assertThat(hook("claude", "PreToolUse", "Bash", push)
                        .at("/hookSpecificOutput/permissionDecision")
                        .asString())
                .isEqualTo("ask");
        assertThat(hook("copilot", "PreToolUse", "Bash", push)
                        .path("permissionDecision")
                        .asString())
                .isEqualTo("ask");
        assertThat(hook("codex", "PreToolUse", "Bash", push)
                        .at("/hookSpecificOutput/permissionDecision")
                        .asString())
                .isEqualTo("deny");
        assertThat(hook("gemini", "BeforeTool", "run_shell_command", push)
                        .path("decision")
                        .asString())
                .isEqualTo("deny");
    }

    @Test
    void stoppingOutranksAsking() throws Exception {
        guard("--command", "git push", "--action", "ask");
        id = user.remember("Rewrite no history.");
        guard("--command", "git push -f");

        assertThat(check("git push -f", shop).orElseThrow().action()).isEqualTo(Guard.Action.STOP);
        assertThat(check("git push", shop).orElseThrow().action()).isEqualTo(Guard.Action.ASK);
    }

    @Test
    void anAgentOnlyProposes() throws Exception {
        CommandRunner agent = with(Map.of("CLAUDECODE", "1"));

        assertThat(agent.json("rules", "guard", id, "--command", "git push", "--yes")
                        .path("on")
                        .asBoolean())
                .isFalse();
        assertThat(stops("git push")).isFalse();
        assertThat(user.run("rules").out()).contains("Proposed guard: stops `git push`");

        guard();
        agent.json("rules", "guard", id, "--command", "ls", "--action", "ask", "--yes");
        assertThat(agent.run("rules", "guard", id, "--off").err()).contains("Only the user");
        assertThat(check("git push", shop).orElseThrow().action()).isEqualTo(Guard.Action.STOP);
        assertThat(stops("ls")).isFalse();
    }

    @Test
    void anAgentIsKnownByItsShellAndAnEditorsTerminalIsThePersons() {
        assertThat(with(Map.of()).environment().agent()).isEmpty();
        assertThat(with(Map.of("CODEX_THREAD_ID", "t")).environment().agent()).contains("codex");
        assertThat(with(Map.of("CLAUDECODE", "1", "CLAUDE_CODE_SSE_PORT", "1"))
                        .environment()
                        .agent())
                .isEmpty();
        assertThat(with(Map.of("CLAUDECODE", "1", "CLAUDE_CODE_SSE_PORT", "1", "CLAUDE_CODE_CHILD_SESSION", "1"))
                        .environment()
                        .agent())
                .contains("claude");
    }

    @Test
    void noFileTurnsAGuardOnOrChangesIt() throws Exception {
        user.write(
                "acme/shop/_semantic/pulled.memory.md",
                MemoryUser.file(TWO, "extensions:\n  loci:\n    guard:\n      commands: make\n", "Do not build."));
        guard("--command", "git push");
        Path file = user.fileOf(id);
        user.write(
                "default/_semantic/moved.memory.md",
                Files.readString(file).replace("git push", "ls").replace("Never", "Always"));
        Files.delete(file);

        assertThat(stops("make") || stops("ls")).isFalse();
        assertThat(check("git push", shop).orElseThrow().reason()).contains(RULE);
        assertThat(check("git push", checkout("blog", "acme/blog"))).isEmpty();
        assertThat(user.json("rules", "guard").findValues("proposed_guard"))
                .map(guard -> guard.at("/commands/0").asString())
                .containsExactlyInAnyOrder("make", "ls");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"archive ID", "delete ID", "forget --memory ID --yes", "remember --supersedes ID Pushing-is-fine"
            })
    void aGuardEndsWithItsRule(String line) throws Exception {
        guard("--command", "git push");
        assertThat(stops("git push")).isTrue();

        assertThat(user.run(line.replace("ID", id).split(" ", -1)).status()).isZero();

        assertThat(hook("claude", "PreToolUse", "Bash", Map.of("command", "git push")))
                .isEmpty();
        assertThat(stops("git push")).isFalse();
        assertThat(Files.exists(sandbox.home().path(HomeFile.GUARDS))).isEqualTo(!line.startsWith("forget"));
    }

    @Test
    void aGuardFollowsASuccessorWrittenByHandAndTheClock() throws Exception {
        user.json("edit", id, "--ttl", "2d");
        guard("--command", "git push");
        Path successor = user.write(
                "acme/shop/_semantic/new.memory.md",
                MemoryUser.file(
                        TWO, "relationships:\n  - type: supersedes\n    target: %s\n".formatted(id), "Push at will."));
        assertThat(stops("git push")).isFalse();

        Files.delete(successor);
        assertThat(stops("git push")).isTrue();

        user = user.on(LocalDate.now(ZoneOffset.UTC).plusDays(3).toString());
        assertThat(stops("git push")).isFalse();
    }

    @Test
    void aGuardHoldsWhereItsRuleDoes() throws Exception {
        guard("--command", "git push", "--path", "dist/**");
        id = user.remember("--org", "Publish nothing.");
        guard("--command", "npm publish");
        id = user.remember("--everywhere", "Stay out of root.");
        guard("--command", "sudo");
        Path blog = checkout("blog", "Acme/blog");
        Path foreign = checkout("tool", "other/tool");

        assertThat(check(
                        "git push",
                        Files.createDirectories(checkout("clone", "acme/shop").resolve("src"))))
                .isPresent();
        assertThat(check("git push; rm dist/a", blog)).isEmpty();
        assertThat(check("git -C ../shop push", blog)).isPresent();
        assertThat(check("rm ../shop/dist/a", blog)).isPresent();
        assertThat(check("npm publish", blog)).isPresent();
        assertThat(check("npm publish", foreign)).isEmpty();
        assertThat(check("sudo ls", foreign)).isPresent();

        user.json("projects", "rename", "acme/shop", "acme/store");
        assertThat(stops("git push")).isTrue();
    }

    @Test
    void aLedgerEntryIsConfirmedFirst() throws Exception {
        var talk = new Talk(1);
        talk.file().in(shop);
        talk.person("The build is green. From now on, never edit the generated client.")
                .agent("Understood.")
                .importInto(sandbox);
        id = user.json("decisions").requiredAt("/decisions/0/id").asString();
        assertThat(with(Map.of("CLAUDECODE", "1"))
                        .run("rules", "guard", id, "--path", "client")
                        .err())
                .contains("only the user can confirm");

        assertThat(guard("--path", "client").at("/rule/source").asString()).isEqualTo("memory");

        assertThat(user.json("decisions").at("/decisions/0/review").asString()).isEqualTo("confirmed");
        assertThat(check("rm client/a", shop).orElseThrow().reason())
                .containsIgnoringCase("never edit the generated client")
                .doesNotContain("green");
    }

    @Test
    void theQuoteGoesWhenItsConversationIsForgotten() throws Exception {
        new Talk(1).person("Good. Stop pushing behind my back!").agent("Sorry.").importInto(sandbox);
        id = user.remember("--cite", ClaudeFile.id(1) + "#1", "Pushing is for people.");
        guard("--command", "git push");
        assertThat(check("git push", shop).orElseThrow().reason())
                .contains("They said: \"Stop pushing behind my back!\"");

        user.json("forget", "--session", ClaudeFile.id(1), "--yes");

        assertThat(check("git push", shop).orElseThrow().reason()).doesNotContain("behind");
    }

    @Test
    void aLostCacheIsMadeAgainAndBrokenGuardsLetTheCallThrough() throws Exception {
        guard("--command", "git push");
        Files.writeString(sandbox.home().path(HomeFile.READY_GUARDS), "torn");
        assertThat(stops("git push")).isTrue();

        Files.writeString(sandbox.home().path(HomeFile.GUARDS), "{");

        assertThat(hook("claude", "PreToolUse", "Bash", Map.of("command", "git push")))
                .isEmpty();
        assertThat(user.run("rules", "guard").err()).contains("guards.json, line 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --command | make && git push | is not one command
            --command | ''               | is not one command
            --command | --force          | is not one command
            --command | echo > a         | is not one command
            --path    | src/{a,b}        | is not a path
            --path    | ../a             | is not a path
            --action  | ask              | has no guard yet
            """)
    void aGuardThatCouldNotWorkIsRefused(String option, String value, String message) {
        Finished refused = user.run("rules", "guard", id, "--yes", option + "=" + value);

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
    }
}
