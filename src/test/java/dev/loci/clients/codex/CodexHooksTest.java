package dev.loci.clients.codex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.clients.Trust;
import dev.loci.home.Environment;
import dev.loci.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Codex is a script here, which answers in the real one's form. */
@DisabledOnOs(OS.WINDOWS)
class CodexHooksTest {
    private static final String USERS_HOOK = "{\"command\":\"theirs\",\"enabled\":true,\"trustStatus\":\"untrusted\"}";

    @TempDir
    private Path folder;

    private Trust ask(String script, Duration patience) throws IOException {
        var sandbox = new Sandbox(folder);
        Path codex = sandbox.write("bin/codex", "#!/bin/sh\n" + script);
        Files.setPosixFilePermissions(codex, PosixFilePermissions.fromString("rwx------"));
        return ask(codex.getParent().toString(), patience, sandbox);
    }

    private Trust ask(String path, Duration patience, Sandbox sandbox) {
        var variables = new HashMap<>(sandbox.variables());
        variables.put("PATH", path);
        var environment = new Environment(variables, folder, Environment.Platform.LINUX, Clock.systemUTC());
        return new CodexHooks(patience).trust(environment, folder, "ours"::equals);
    }

    private Trust answer(String reply) throws IOException {
        return ask("""
                echo 'a version manager talks'
                read -r request && echo '{"id":1,"result":{}}'
                read -r request && echo '{"method":"configWarning"}' && echo '{"id":2,%s}'
                read -r request
                """.formatted(reply), Duration.ofMinutes(1));
    }

    private Trust listing(String hooks, String warnings) throws IOException {
        return answer("\"result\":{\"data\":[{\"hooks\":[%s],\"warnings\":[%s]}]}".formatted(hooks, warnings));
    }

    @ParameterizedTest
    @CsvSource({
        "trusted, true, Trusted",
        "trusted, false, Untrusted",
        "modified, true, Untrusted",
        "untrusted, true, Untrusted"
    })
    void onlyOurOwnHooksDecide(String status, boolean enabled, String expected) throws IOException {
        String ours = "{\"command\":\"ours\",\"enabled\":%s,\"trustStatus\":\"%s\"}".formatted(enabled, status);

        assertThat(listing(USERS_HOOK + "," + ours, "").getClass().getSimpleName())
                .isEqualTo(expected);
    }

    @Test
    void hooksThatCodexDidNotLoadAreUntrustedForItsReason() throws IOException {
        assertThat(listing("", "\"failed to parse\""))
                .isInstanceOfSatisfying(
                        Trust.Untrusted.class, it -> assertThat(it.reason()).contains("failed to parse"));
        assertThat(listing(USERS_HOOK, ""))
                .isInstanceOfSatisfying(
                        Trust.Untrusted.class, it -> assertThat(it.remedy()).contains("features.hooks"));
    }

    @Test
    void aCodexThatCannotAnswerLeavesTheQuestionOpen() throws IOException {
        assertThat(answer("\"error\":{\"message\":\"no such method\"}"))
                .isEqualTo(new Trust.Unknown("`codex app-server` failed: no such method"));
        assertThat(answer("\"result\":7")).isInstanceOf(Trust.Unknown.class);
        assertThat(ask("exit 1", Duration.ofMinutes(1))).isInstanceOf(Trust.Unknown.class);
        assertThat(ask("bin", Duration.ofMinutes(1), new Sandbox(folder)))
                .isEqualTo(new Trust.Unknown("`codex` is not on the PATH"));
    }

    @Test
    void aHungCodexIsEndedAtTheDeadline() throws Exception {
        Trust trust = ask("while read -r request; do :; done", Duration.ofSeconds(1));

        assertThat(trust).isEqualTo(new Trust.Unknown("`codex app-server` did not answer in 1 s"));
        for (ProcessHandle child : ProcessHandle.current().children().toList()) {
            if (child.info().commandLine().orElse("").contains(folder.toString())) {
                assertThat(child.onExit()).succeedsWithin(Duration.ofMinutes(1));
            }
        }
    }
}
