package dev.loci.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Built;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A home on a disk that is full, or that cannot be written. Both are real mounts, so they hold for root too. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
class DiskIT {
    private static final String ONE = ClaudeFile.id(1);
    private static final String TWO = ClaudeFile.id(2);

    /** Runs a command, and leaves its output and status in a file. */
    private static final String RECORD = """
            set -e
            cd shop
            record() { name=$1; shift; s=0; "$LOCI" "$@" >"$HOME/$name.out" 2>&1 || s=$?; echo "status $s" >>"$HOME/$name.out"; }
            """;

    private MemoryUser user;
    private Path unread;

    @BeforeEach
    void keepOneConversationAndWriteAnother(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
        user.loci().importFrom(new ClaudeFile(ONE).user("Carts go to SQLite.").writeTo(user.sandbox()));
        user.remember("Prices are whole cents.");
        String noise = new Random(1).ints(10_000).mapToObj(Integer::toHexString).collect(Collectors.joining(" "));
        unread = new ClaudeFile(TWO).user(noise).writeTo(user.sandbox());
    }

    /** The room runs out at the first byte, in git, in the segment, and in the index. */
    @ParameterizedTest
    @ValueSource(ints = {0, 12, 36, 100, 160})
    void aFullDiskIsNamedAndCostsNothing(int freeKibibytes) throws IOException {
        run("""
                mv "$LOCI_HOME" "$HOME/before" && mkdir "$LOCI_HOME"
                mount -t tmpfs -o size=2m none "$LOCI_HOME"
                cp -a "$HOME/before/." "$LOCI_HOME"
                cat /dev/zero >"$LOCI_HOME/ballast" 2>/dev/null || truncate --size=-%dK "$LOCI_HOME/ballast"
                record remember remember --op-id once "Carts live for a week."
                record import import --yes
                record ask ask --all-projects SQLite
                rm "$LOCI_HOME/ballast"
                cp -a "$LOCI_HOME" "$HOME/after"
                umount "$LOCI_HOME" && rmdir "$LOCI_HOME" && mv "$HOME/after" "$LOCI_HOME"
                """.formatted(freeKibibytes));

        assertThat(output("import"))
                .contains("No space left on device", "status 3")
                .doesNotContain("Unexpected");
        assertThat(output("remember"))
                .containsAnyOf("No space left on device", "status 0")
                .doesNotContain("Unexpected");
        assertThat(output("ask")).contains("Carts go to SQLite.", "status 0");
        assertThat(user.json("check").required("damage")).isEmpty();

        user.loci().importFrom(unread);
        user.remember("--op-id", "once", "Carts live for a week.");
        assertThat(user.loci().bytes("source", TWO)).isEqualTo(Files.readAllBytes(unread));
        assertThat(user.titles()).hasSize(2);
        assertThat(user.git("status", "--porcelain")).isEmpty();
    }

    @Test
    void aReadOnlyHomeAnswersAndRefusesChanges() throws IOException {
        run("""
                mount --bind "$LOCI_HOME" "$LOCI_HOME" && mount -o remount,bind,ro "$LOCI_HOME"
                record ask ask --all-projects SQLite
                record cents ask cents
                record source source %s
                record memories memories
                record decisions decisions --all-projects
                record check check
                record import import --yes
                record remember remember "Carts live for a week."
                """.formatted(ONE));

        assertThat(output("ask")).contains("Carts go to SQLite.", "status 0");
        assertThat(output("cents")).contains("Prices are whole cents", "status 0");
        assertThat(output("source")).contains("Carts go to SQLite.", "status 0");
        assertThat(output("memories")).contains("Prices are whole cents", "status 0");
        assertThat(output("decisions")).containsAnyOf("status 0", "status 1");
        assertThat(output("check")).contains("No damage", "status 0");
        assertThat(output("import")).contains("Read-only file system", "status 3");
        assertThat(output("remember")).contains("Read-only file system", "status 3");
    }

    private void run(String script) {
        Finished finished = Finished.run(new Built(user.sandbox()).isolated("--mount", RECORD + script));
        assertThat(finished.status()).as(finished.err()).isZero();
    }

    private String output(String name) throws IOException {
        return Files.readString(user.sandbox().userHome().resolve(name + ".out"));
    }
}
