package dev.loci.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.clients.HookSettings.Shell;
import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.model.ClientId;
import dev.loci.testing.Finished;
import dev.loci.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class InstallationTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    private Path folder;

    private Sandbox sandbox;
    private Installation installation;

    @BeforeEach
    void aUserWhoseNameNeedsQuoting() throws IOException {
        sandbox = new Sandbox(Files.createDirectory(folder.resolve("Zoë O'Neil $(x) \"%s\"")));
        installation = new Installation(sandbox.environment(), new Publisher());
    }

    private void install(String version, Home home) throws IOException {
        Path checkout = FakeProgram.create(folder.resolve("checkout"), version);
        installation.install(Build.in(checkout), home, warnings::add);
        Folders.deleteTree(checkout);
    }

    private String hookLine() {
        return HookCommand.line(installation.hookLauncher(sandbox.home()), ClientId.CODEX, Shell.POSIX);
    }

    private Finished runWithoutVariables(String... command) {
        ProcessBuilder builder = sandbox.process(List.of(command));
        builder.environment().clear();
        return Finished.run(builder);
    }

    @Test
    void theSameHookLineReachesTheSameHomeAcrossUpgradesWithoutCheckoutOrVariables() throws IOException {
        install("one", sandbox.home());
        String line = hookLine();
        assertThat(runWithoutVariables("sh", "-c", line).out())
                .isEqualTo("one|" + sandbox.home().root() + "|hook codex\n");

        install("two", sandbox.home());

        assertThat(runWithoutVariables("sh", "-c", line).out()).startsWith("two|");
        assertThat(runWithoutVariables(installation.command().toString(), "ask"))
                .isEqualTo(new Finished(0, "two||ask\n", ""));
        assertThat(HookCommand.isOurs(line, ClientId.CODEX)).isTrue();
        assertThat(warnings).isEmpty();
    }

    @Test
    void theHookLineSucceedsInSilenceWhenTheProgramIsDamagedOrGone() throws IOException {
        install("one", sandbox.home());

        Folders.deleteTree(installation.root().resolve("builds"));
        assertThat(runWithoutVariables("sh", "-c", hookLine())).isEqualTo(new Finished(0, "", ""));
        assertThat(runWithoutVariables(installation.command().toString(), "ask").err())
                .contains("damaged");

        Folders.deleteTree(installation.root());
        assertThat(runWithoutVariables("sh", "-c", hookLine())).isEqualTo(new Finished(0, "", ""));
    }

    @Test
    void aForeignCommandSurvivesInstallingAndUninstalling() throws IOException {
        Path foreign = sandbox.write(".local/bin/loci", "another program");

        install("one", sandbox.home());
        assertThat(installation.commandProblem().orElseThrow().toString()).contains("left alone");
        installation.uninstall(Set.of(Installation.key(sandbox.home())));

        assertThat(foreign).hasContent("another program");
    }

    @Test
    void adviceAboutThePathIsGivenOnlyWhenNeeded() throws IOException {
        install("one", sandbox.home());
        assertThat(installation.commandProblem().orElseThrow().toString()).contains("export PATH=");

        var variables = new HashMap<>(sandbox.variables());
        variables.put("PATH", "/usr/bin:" + sandbox.userHome() + "/.local/bin/");
        var onPath = new Environment(variables, folder, Environment.Platform.LINUX, Clock.systemUTC());
        assertThat(new Installation(onPath, new Publisher()).commandProblem()).isEmpty();
    }

    @Test
    void theProgramStaysUntilTheLastHomeLeaves() throws IOException {
        var other = new Home(folder.resolve("work"));
        install("one", sandbox.home());
        install("one", other);

        assertThat(installation.uninstall(Set.of(Installation.key(other)))).isFalse();
        assertThat(runWithoutVariables("sh", "-c", hookLine()).out()).startsWith("one|");

        assertThat(installation.uninstall(Set.of(Installation.key(sandbox.home()))))
                .isTrue();
        assertThat(installation.root()).doesNotExist();
        assertThat(installation.command().getParent()).isEmptyDirectory();
    }

    @Test
    void theCommandLinesKeepTheFormThatUsersHaveApproved() {
        Path launcher = Path.of("/O'Neil/loci-program/hooks/0a/loci");

        assertThat(HookCommand.line(launcher, ClientId.CLAUDE, Shell.POSIX))
                .isEqualTo("'/O'\\''Neil/loci-program/hooks/0a/loci' hook claude 2>/dev/null || true");
        assertThat(HookCommand.line(launcher, ClientId.CODEX, Shell.POWERSHELL))
                .isEqualTo("try { & '/O''Neil/loci-program/hooks/0a/loci' hook codex } catch {}; exit 0");
        assertThat(Installation.key(new Home(Path.of("/home/dev/.local/share/loci"))))
                .isEqualTo("fba4d13a");
    }
}
