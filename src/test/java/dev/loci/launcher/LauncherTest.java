package dev.loci.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Parallel;
import dev.loci.testing.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final String BUSY = "-XX:+UnlockDiagnosticVMOptions -XX:-DisplayVMOutput"
            + " -XX:Tier4InvocationThreshold=600 -XX:Tier4MinInvocationThreshold=100"
            + " -XX:Tier4CompileThreshold=2000 -XX:Tier4BackEdgeThreshold=10000 -XX:Tier3InvokeNotifyFreqLog=8";

    private static final Finished SILENT_SUCCESS = new Finished(0, "", "");

    private FakeCheckout checkout;
    private Path jdk;

    @BeforeEach
    void cloneWithAJdk25BesideTheDefault17(@TempDir Path folder) throws IOException {
        checkout = new FakeCheckout(folder.toRealPath());
        checkout.jdk("jvm/b-ancient", "1.8.0_402");
        Files.delete(checkout.jdk("jvm/c-runtime-only", "25.0.1").resolve("bin/javac"));
        jdk = checkout.jdk("jvm/d-good", "25");
    }

    @Test
    void theFirstRunBuildsOnTheNewJdkAndLeavesInputAndOutputToTheCommand() throws IOException {
        Finished run = Finished.run(checkout.process(checkout.root.resolve("loci"), "remember"), "piped text");

        assertThat(checkout.builds()).containsExactly(jdk.toString());
        assertThat(run.out()).startsWith(jdk + "/bin/java\n").endsWith("dev.loci.Main\nremember\npiped text");
        assertThat(run.err()).isEqualTo("Building Loci...\nMaven talks\n");
    }

    @Test
    void onlyAChangedOrDeletedSourceCausesAnotherBuild() throws IOException {
        Path source = checkout.sandbox.write("my clone/src/main/java/A.java", "");
        checkout.loci("status");
        assertThat(checkout.loci("status").err()).isEmpty();

        ageEverything();
        Files.writeString(source, "class A {}");
        checkout.loci("status");
        assertThat(checkout.builds()).hasSize(2);

        ageEverything();
        Files.delete(source);
        checkout.loci("status");
        assertThat(checkout.builds()).hasSize(3);
    }

    @Test
    void runsThatStartTogetherShareOneBuild() throws IOException {
        checkout.variables.put("BUILD_SECONDS", "1");

        Parallel.forEach(
                List.of(1, 2, 3),
                3,
                _ -> assertThat(checkout.loci("status").out()).endsWith("status\n"));

        assertThat(checkout.builds()).hasSize(1);
    }

    @Test
    void theLockOfAKilledBuildIsTakenOver() throws IOException {
        Files.createDirectory(checkout.root.resolve("target"));
        Files.createSymbolicLink(checkout.root.resolve("target/build.lock"), Path.of("2147483646"));

        assertThat(checkout.loci("status").err()).startsWith("Building Loci");
    }

    @Test
    void aFailedBuildNeverRunsTheOldProgram() throws IOException {
        checkout.loci("status");
        ageEverything();
        checkout.sandbox.write("my clone/src/main/java/Broken.java", "");
        checkout.variables.put("BUILD_FAILS", "yes");

        Finished run = checkout.loci("status");

        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("could not be built");
    }

    @ParameterizedTest
    @CsvSource({"sh, hook, 0", "sh, status, 3", "bash, hook, 0", "bash, status, 3"})
    void inADeletedFolderOnlyAHookGoesOn(String shell, String command, int status) {
        checkout.loci("--version");
        String script =
                "cd \"$HOME\" && mkdir gone && cd gone && rmdir ../gone && exec %s \"$0\" %s".formatted(shell, command);

        Finished run = Finished.run(checkout.process(Path.of("/bin/sh"), "-c", script, checkout.root + "/loci"));

        assertThat(run.status()).isEqualTo(status);
        assertThat(run.out().contains("dev.loci.Main")).isEqualTo(status == 0);
        assertThat(run.err().contains("The current folder has been deleted")).isEqualTo(status != 0);
    }

    @Test
    void argumentsArriveAsTypedThroughARelativeLink() throws IOException {
        Path link = Files.createSymbolicLink(checkout.sandbox.userHome().resolve("link"), Path.of("my clone/loci"));

        Finished run = Finished.run(checkout.process(link, "ask", "two words", "", "*", "$HOME `x` 価格"));

        assertThat(run.out()).endsWith("dev.loci.Main\nask\ntwo words\n\n*\n$HOME `x` 価格\n");
        assertThat(run.out().lines())
                .contains("-Dloci.launcher=" + checkout.program().resolve("loci"));
    }

    @ParameterizedTest
    @CsvSource({
        "ask why,     light.aot -XX:TieredStopAtLevel=1 -Dloci.light=true",
        "hook codex,  light.aot -XX:TieredStopAtLevel=1 -XX:+ErrorFileToStderr -Dloci.light=true",
        "worker stop, full.aot -XX:TieredStopAtLevel=1",
        "worker run,  full.aot " + BUSY + " -Xms48m -Xmn24m -Xmx384m -XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=15"
                + " -XX:MarkSweepDeadRatio=0 -XX:-ShrinkHeapInSteps -Djdk.nio.maxCachedBufferSize=262144"
                + " -XX:TrimNativeHeapInterval=10000 -XX:CompilerDirectivesFile=",
        "import,      full.aot " + BUSY + " -XX:CompilerDirectivesFile="
    })
    void eachCommandGetsItsCacheAndCompiler(String command, String options) {
        checkout.loci("--version");

        assertThat(checkout.loci(command.split(" ", -1)).out().replace('\n', ' '))
                .contains("/" + options + (options.contains("=") ? "" : " -Dloci.launcher="));
    }

    @ParameterizedTest
    @CsvSource({"ask, ask.aot", "hook, full.aot"})
    void aLightRunThatFindsNoWorkerIsRepeatedInFull(String command, String cache) {
        checkout.loci("--version");
        checkout.variables.put("LIGHT_STATUS", "75");

        assertThat(checkout.loci(command).out()).contains(cache).doesNotContain("light");
    }

    @ParameterizedTest
    @CsvSource({"ask, other, ask.aot", "ask, abc.sock, light.aot", "ask, elsewhere, light.aot", "hook, other, light.aot"
    })
    void theLightRunIsLeftOutWhereItCouldFindNoWorker(String command, String file, String cache) throws IOException {
        checkout.loci("--version");
        Path folder = Files.createDirectories(checkout.sandbox.home().state().resolve("worker"));
        Files.createFile(folder.resolve(file));

        assertThat(checkout.loci(command).out()).contains(cache);
    }

    @Test
    void theCommandsStatusIsTheLaunchersExceptForAHook() {
        checkout.variables.putAll(Map.of("LIGHT_STATUS", "1", "FULL_STATUS", "2"));
        assertThat(checkout.loci("ask").status()).isEqualTo(1);
        assertThat(checkout.loci("show").status()).isEqualTo(2);
        assertThat(checkout.loci("hook", "claude")).isEqualTo(SILENT_SUCCESS);

        checkout.variables.put("LIGHT_STATUS", "75");
        assertThat(checkout.loci("hook", "claude")).isEqualTo(SILENT_SUCCESS);
    }

    @Test
    void theUsersJavaOptionsComeLastSoThatTheyWin() {
        checkout.variables.put("LOCI_JAVA_OPTS", "-Xmx1g -Dglob=*");

        assertThat(checkout.loci("worker", "run").out().lines()).containsSubsequence("-Xmx384m", "-Xmx1g", "-Dglob=*");
    }

    @Test
    void aHookNeverBuildsAndIsSilentWhateverIsMissing() throws IOException {
        assertThat(checkout.loci("hook", "codex")).isEqualTo(SILENT_SUCCESS);
        assertThat(checkout.builds()).isEmpty();

        checkout.loci("--version");
        Folders.deleteTree(checkout.sandbox.userHome().resolve("jvm"));
        checkout.variables.put("LOCI_DOWNLOAD_JDK", "yes");
        checkout.variables.put("PATH", "/nowhere");
        assertThat(checkout.loci("hook", "codex")).isEqualTo(SILENT_SUCCESS);

        for (String file : List.of("platform.sh", "run.sh")) {
            Files.delete(checkout.program().resolve(file));
            assertThat(checkout.loci("hook", "codex")).as("without " + file).isEqualTo(SILENT_SUCCESS);
        }
    }

    @Test
    void anotherJavaIsFoundWhenTheBuildsOwnIsGone() throws IOException {
        checkout.loci("--version");
        Folders.deleteTree(jdk);

        assertThat(checkout.loci("status").out()).contains("c-runtime-only/bin/java");
    }

    /** Moves the sources and the build into the past, since file times are too coarse to order quick steps. */
    private void ageEverything() throws IOException {
        try (Stream<Path> tree = Files.walk(checkout.root)) {
            for (Path path : tree.toList()) {
                Files.setLastModifiedTime(path, FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
            }
        }
    }
}
