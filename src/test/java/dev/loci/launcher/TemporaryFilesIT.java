package dev.loci.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.model.ClientId;
import dev.loci.testing.Built;
import dev.loci.testing.Finished;
import dev.loci.testing.Samples;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Three libraries bring native code: SQLite reads the database, Zstandard stores it, and ONNX Runtime embeds it. */
@DisabledOnOs(OS.WINDOWS)
class TemporaryFilesIT extends UserTest {
    private static final String USE_ALL_THREE = """
            cd "$HOME" && export LOCI_JAVA_OPTS=-Djava.io.tmpdir=temporary &&
            "$LOCI" import --yes .local/share/opencode/opencode.db && "$LOCI" index --wait""";

    private Path temporary;

    @BeforeEach
    void aDatabaseAndAnEmptyTemporaryFolder() throws IOException, SQLException {
        new Samples(sandbox, List.of("Where do carts go?", "SQLite, because one server is enough."))
                .write(ClientId.OPENCODE);
        temporary = Files.createDirectory(sandbox.userHome().resolve("temporary"));
    }

    @Test
    void nothingIsLeftInTheTemporaryFolder() {
        Finished run = Finished.run(new Built(sandbox).script(USE_ALL_THREE));

        assertThat(run.out()).as(run.err()).contains("by meaning in 2 of 2");
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void nothingIsRunFromTheTemporaryFolder() {
        Finished run = Finished.run(new Built(sandbox)
                .isolated("--mount", "mount -t tmpfs -o noexec none \"$HOME/temporary\" && " + USE_ALL_THREE));

        assertThat(run.out()).as(run.err()).contains("by meaning in 2 of 2");
    }
}
