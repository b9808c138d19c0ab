package dev.loci.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuccessionTest {
    private static final String OLD = "Use MySQL";
    private static final String NEW = "Use SQLite";

    private MemoryUser user;
    private String old;
    private String successor;

    @BeforeEach
    void supersede(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
        old = user.on("2026-01-02").remember("--valid-until", "2100-01-01", OLD);
        successor = user.on("2026-02-02").remember("--supersedes", old, NEW);
    }

    @ParameterizedTest
    @CsvSource({"delete", "archive", "forget --yes --memory"})
    void whatAWithdrawnSuccessorReplacedHoldsAgainWithItsOwnEnd(String command) {
        user.json((command + " " + successor).split(" ", -1));

        assertThat(user.titles()).containsExactly(OLD);
        assertThat(user.json("show", old).path("valid_until").asString()).isEqualTo("2100-01-01T00:00:00Z");
    }

    @Test
    void theSameFollowsFromChangesByHand() throws IOException {
        Path file = user.fileOf(successor);
        String written = Files.readString(file);

        Files.writeString(file, written.replace("type: supersedes", "type: relates-to"));
        assertThat(user.titles()).containsExactly(NEW, OLD);
        Files.writeString(file, written.replace("  loci:\n", "  loci:\n    unreviewed: true\n"));
        assertThat(user.titles()).contains(OLD);
        Files.delete(file);
        assertThat(user.titles()).containsExactly(OLD);
    }

    @Test
    void anArchivedSuccessorStillHeldInItsTime() {
        user.on("2026-03-02").json("archive", successor);

        assertThat(user.titles("--as-of", "2026-02-15")).containsExactly(NEW);
        assertThat(user.titles("--as-of", "2026-03-15")).containsExactly(OLD);
    }

    @ParameterizedTest
    @CsvSource({"delete", "archive"})
    void takingOutTheMiddleOfAChainBringsNothingBack(String command) {
        String latest = user.on("2026-03-02").remember("--supersedes", successor, "Use files");
        assertThat(user.run("edit", old, "--supersedes", latest).err()).contains("cannot supersede itself");

        user.json(command, successor);

        assertThat(user.titles()).containsExactly("Use files");
    }

    @Test
    void anEndThatIsWrittenInBothFilesGoesWithTheSuccessor() throws IOException {
        Path file = user.fileOf(old);
        String inBoth = Files.readString(file)
                .replace("2100-01-01T00", "2026-02-02T12")
                .replace(
                        "extensions:",
                        "relationships:\n  - type: superseded-by\n    target: " + successor + "\nextensions:");
        Files.writeString(file, inBoth);
        assertThat(user.titles()).containsExactly(NEW);

        user.json("edit", successor, "--unlink", old);
        assertThat(user.titles()).containsExactly(NEW, OLD);

        user.json("undo");
        user.json("delete", successor);
        assertThat(user.titles()).containsExactly(OLD);
        user.json("curate", "--yes");
        assertThat(user.titles()).containsExactly(OLD);

        Files.writeString(file, inBoth);
        user.json("edit", old, "--valid-until", "2026-02-10");
        assertThat(user.titles()).isEmpty();
    }
}
