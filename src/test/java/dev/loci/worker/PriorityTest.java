package dev.loci.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class PriorityTest {
    @Test
    void onlyTheBackgroundThreadGivesWay() throws Exception {
        int usual = niceness();
        assumeTrue(usual < 19, "the tests run at the lowest priority already");
        var background = new FutureTask<>(() -> {
            Priority.lowerForThisThread();
            return niceness();
        });
        Thread.ofPlatform().start(background);

        assertThat(background.get()).isGreaterThan(usual);
        assertThat(niceness()).isEqualTo(usual);
    }

    private static int niceness() throws IOException {
        String stat = Files.readString(Path.of("/proc/thread-self/stat"));
        return Integer.parseInt(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1)[16]);
    }
}
