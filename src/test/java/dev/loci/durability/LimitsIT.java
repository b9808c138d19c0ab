package dev.loci.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Built;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.Finished;
import dev.loci.testing.MemoryUser;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input past a stated limit, under a small heap. Where it is endless or a sparse terabyte, ending at all shows an early refusal. */
@EnabledOnOs(OS.LINUX)
class LimitsIT extends UserTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            yes | "$LOCI" remember -                                           ; 4 MiB
            yes | "$LOCI" forget --yes --text -                                ; 20000
            echo '[{"@type":"Memory"' >a.jsonld && truncate -s 300M a.jsonld && "$LOCI" import --yes a.jsonld ; 256 MiB
            """)
    void aCommandRefusesItAndNamesTheLimit(String script, String limit) {
        Finished refused = run(script);

        assertThat(refused.out() + refused.err()).contains(limit);
    }

    @Test
    void memoriesPastALimitAreNamedAndTheRestIsRead() throws IOException {
        var bomb = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x, x]\n");
        for (int level = 1; level < 12; level++) {
            bomb.append("a%d: &a%1$d [%s]\n".formatted(level, ("*a" + (level - 1) + ",").repeat(9)));
        }
        sandbox.write("loci/memories/bomb.memory.md", MemoryUser.file("bomb", bomb.toString(), "A bomb."));
        sandbox.write(
                "loci/memories/deep.memory.md", MemoryUser.file("deep", "a: " + "[".repeat(1 << 20) + "\n", "Deep."));
        sandbox.write("loci/memories/good.memory.md", MemoryUser.file("good", "", "Prices are whole cents."));

        Finished listed = run("truncate -s 1T loci/memories/big.memory.md && \"$LOCI\" memories --all-projects");

        assertThat(listed.out()).contains("Prices are whole cents");
        assertThat(listed.err()).contains("bomb.memory.md", "deep.memory.md", "big.memory.md", "4 MiB");
    }

    @Test
    void linesPastALimitAreSkippedAndTheRestIsRead() throws IOException {
        Path file = shortTalk(ONE).raw("{\"a\":" + "[".repeat(1 << 20) + "\n").writeTo(sandbox);
        try (var out = Files.newBufferedWriter(file, StandardOpenOption.APPEND)) {
            out.write("{\"type\":\"user\",\"message\":{\"content\":\"");
            for (int mebibyte = 0; mebibyte < 200; mebibyte++) {
                out.write("x".repeat(1 << 20));
            }
            out.write("\"}}\n"
                    + new ClaudeFile(ONE)
                            .at("2026-03-02T00:00:00Z")
                            .user("The end.")
                            .text());
        }

        Finished imported = run("\"$LOCI\" import --yes");

        assertThat(imported.out() + imported.err()).contains("64 MiB", "500");
        assertThat(loci.messages(ONE)).endsWith("user: The end.");
    }

    @Test
    void theServerOutlivesAnOversizedMessage() {
        Finished served = run("""
                { head -c 200M /dev/zero | tr '\\0' x; echo; echo '{"jsonrpc":"2.0","id":7,"method":"ping"}'; } | "$LOCI" mcp""");

        assertThat(served.out()).contains("\"error\"", "\"id\":7");
    }

    private Finished run(String script) {
        ProcessBuilder builder = new Built(sandbox).script(script);
        builder.environment().put("LOCI_JAVA_OPTS", "-Xmx192m");
        Finished finished = Finished.run(builder);
        assertThat(finished.err()).doesNotContain("Unexpected", "OutOfMemoryError", "StackOverflowError");
        return finished;
    }
}
