package dev.loci.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.loci.clients.claude.ClaudeHooks;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.home.SearchPath;
import dev.loci.model.ClientId;
import dev.loci.testing.Finished;
import dev.loci.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What Windows runs in PowerShell, in PowerShell for this system. The launcher is a shell script that stands in for the batch file. */
@DisabledOnOs(OS.WINDOWS)
class PowerShellTest {
    private Sandbox sandbox;
    private String pwsh;

    @BeforeEach
    void findPowerShell(@TempDir Path folder) throws IOException {
        Optional<Path> found = SearchPath.find(Environment.ofProcess(), "pwsh");
        assumeTrue(found.isPresent(), "pwsh is not on the PATH");
        pwsh = found.orElseThrow().toString();
        sandbox = new Sandbox(folder);
    }

    private ProcessBuilder powerShell(String... arguments) {
        ProcessBuilder process =
                sandbox.process(Stream.concat(Stream.of(pwsh, "-NoProfile", "-NonInteractive"), Stream.of(arguments))
                        .toList());
        process.environment()
                .putAll(Map.of(
                        "POWERSHELL_TELEMETRY_OPTOUT",
                        "1",
                        "POWERSHELL_UPDATECHECK",
                        "Off",
                        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT",
                        "1"));
        return process;
    }

    @Test
    void claudeCodesHookGetsItsPayloadAndSucceedsEvenIfTheLauncherFailsOrIsGone() throws IOException {
        Path launcher = sandbox.write(
                "Zoë’s $data; 'x'/loci-program/hooks/0a/loci.cmd", "#!/bin/sh\necho \"$* $(cat)\"\nexit 2\n");
        BuildFolders.makeExecutable(launcher);
        var claude = new ClaudeHooks();
        HookFile.read(claude, sandbox.claudeHome())
                .install(
                        HookCommand.line(launcher, ClientId.CLAUDE, claude.shell(Environment.Platform.WINDOWS)),
                        new Publisher());
        JsonNode hooks = Json.MAPPER.readTree(claude.file(sandbox.claudeHome())).path("hooks");
        ProcessBuilder hook =
                powerShell("-Command", hooks.at("/Stop/0/hooks/0/command").asString());

        assertThat(hooks.findValuesAsString("shell"))
                .hasSameSizeAs(claude.events())
                .containsOnly("powershell");
        assertThat(Finished.run(hook, "{\"prompt\":\"Größe 円\"}"))
                .isEqualTo(new Finished(0, "hook claude {\"prompt\":\"Größe 円\"}\n", ""));
        Files.delete(launcher);
        assertThat(Finished.run(hook)).isEqualTo(new Finished(0, "", ""));
    }

    @Test
    void theJdkIsInstalledOnlyIfItIsThePinnedOne() throws IOException {
        Path archive = sandbox.write("mirror/jdk.zip", "");
        try (var zip = new ZipOutputStream(Files.newOutputStream(archive))) {
            zip.putNextEntry(new ZipEntry("jdk-25+8/release"));
        }
        Path script =
                sandbox.write("[checkout]/download-jdk.ps1", Files.readString(Path.of("scripts/download-jdk.ps1")));
        Path profile = sandbox.userHome().resolve("Zoë [1]");
        ProcessBuilder download = powerShell("-File", script.toString());
        download.environment()
                .putAll(Map.of(
                        "USERPROFILE",
                        profile.toString(),
                        "LOCI_DOWNLOAD_JDK",
                        "yes",
                        "LOCI_JDK_MIRROR",
                        "file://" + archive.getParent()));

        sandbox.write("[checkout]/temurin.txt", "windows x64 " + Hashes.sha256("another") + " jdk.zip\n");
        assertThat(Finished.run(download).out()).contains("Nothing was installed.");
        assertThat(profile.resolve(".jdks")).isEmptyDirectory();

        sandbox.write(
                "[checkout]/temurin.txt", "windows x64 " + Hashes.sha256(Files.readAllBytes(archive)) + " jdk.zip\n");
        assertThat(Finished.run(download).status()).isZero();
        assertThat(Folders.files(profile)).containsExactly(profile.resolve(".jdks/temurin-25-loci/release"));
    }
}
