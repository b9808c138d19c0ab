package dev.loci.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.HomeFile;
import dev.loci.testing.Built;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Eventually;
import dev.loci.worker.WorkerClient;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built program, with its worker. */
class LinkIT {
    @Test
    void theWorkerRunsRoundsUnaskedAndForgetsWhatWasForgottenElsewhere(@TempDir Path folder) throws Exception {
        Computer laptop = Computer.in(folder, "laptop");
        Computer desktop = Computer.in(folder, "desktop");
        desktop.loci().json("settings", "embeddings", "off");
        new ClaudeFile(ClaudeFile.id(1))
                .user("The password is marmalade-on-toast.")
                .writeTo(laptop.sandbox());
        desktop.link(folder.resolve("place"), laptop.linkFirst(folder.resolve("place")));
        laptop.loci().bytes("forget", "--text", "marmalade-on-toast", "--yes");
        new ClaudeFile(ClaudeFile.id(2)).user("Add a feed.").writeTo(laptop.sandbox());
        laptop.sync();

        Process worker = new Built(desktop.sandbox())
                .command("worker", "run")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            Eventually.holds(() -> Folders.files(desktop.sandbox().home().path(HomeFile.MANIFESTS)).stream()
                            .filter(file -> !Publisher.isTemporary(file))
                            .count()
                    == 2);

            assertThat(desktop.originals()).isEqualTo(laptop.originals());
            assertThat(desktop.originals().toString()).doesNotContain("marmalade");
        } finally {
            new WorkerClient(desktop.sandbox().home()).stop();
            worker.destroyForcibly().waitFor();
        }
    }
}
