package dev.loci.embed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Built;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class TemporaryFilesIT extends UserTest {
    @Test
    void loadingTheModelLeavesNothingInTheTemporaryFolder() throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        Path temporary = Files.createDirectory(sandbox.userHome().resolve("temporary"));
        ProcessBuilder command = new Built(sandbox).command("index", "--wait");
        command.environment().put("LOCI_JAVA_OPTS", "-Djava.io.tmpdir=temporary");

        Finished embedded = Finished.run(command.directory(sandbox.userHome().toFile()));

        assertThat(embedded.out()).contains("by meaning in 2 of 2");
        assertThat(temporary).isEmptyDirectory();
    }
}
