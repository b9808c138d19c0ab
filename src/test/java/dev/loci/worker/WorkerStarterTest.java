package dev.loci.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.testing.Eventually;
import dev.loci.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkerStarterTest {
    @ParameterizedTest
    @EnumSource(names = {"LINUX", "MACOS"})
    @EnabledOnOs(OS.LINUX)
    void theWorkerLeadsAProcessGroupOfItsOwn(Environment.Platform platform, @TempDir Path folder) throws Exception {
        var sandbox = new Sandbox(folder);
        var variables = new HashMap<>(sandbox.variables());
        variables.remove("LOCI_WORKER");
        Path launcher =
                sandbox.write("a build/loci", "#!/bin/sh\ncut -d' ' -f5 /proc/$$/stat >draft && mv draft group\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Home home = sandbox.home().create();
        Path group = home.root().resolve("group");

        WorkerStarter.wake(
                home, new Environment(variables, folder, platform, Clock.systemUTC()), new Program(launcher, "one"));

        Eventually.holds(() -> Files.exists(group));
        assertThat(group).hasContent(Files.readString(home.path(HomeFile.WORKER).resolve("starting")));
    }
}
