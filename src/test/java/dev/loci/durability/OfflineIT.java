package dev.loci.durability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Folders;
import dev.loci.testing.Built;
import dev.loci.testing.Finished;
import dev.loci.testing.McpClient;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Watches the system calls of a first day's use, so that an attempt shows although it could not succeed. */
@EnabledOnOs(OS.LINUX)
class OfflineIT extends UserTest {
    @Test
    void aDefaultRunAttemptsNoConnectionButToItsWorker() throws IOException {
        Built.assumeTools("strace");
        shortTalk(ONE).writeTo(sandbox);
        sandbox.write("request", McpClient.request("search", Map.of("query", "carts", "project", "*")));
        sandbox.write("day.sh", """
                set -e
                unset LOCI_WORKER
                trap '"$LOCI" worker stop' EXIT
                "$LOCI" import --yes
                "$LOCI" remember --everywhere "Prices are whole cents."
                "$LOCI" index --wait
                echo '{"hook_event_name":"SessionStart","session_id":"new"}' | "$LOCI" hook claude
                "$LOCI" ask --all-projects "Where do carts go?"
                "$LOCI" mcp <request
                "$LOCI" check
                """);

        Finished day = Finished.run(new Built(sandbox)
                .isolated(
                        "--net",
                        "strace -f --seccomp-bpf -o calls -e trace=connect,sendto,sendmsg,sendmmsg sh day.sh"));

        assertThat(day.status()).as(day.err()).isZero();
        assertThat(day.out()).contains("one server is enough");
        assertThat(Folders.files(sandbox.home().cache().resolve("vectors")))
                .as("the model has run")
                .anyMatch(file -> file.toFile().length() > 0);
        List<String> calls = Files.readAllLines(sandbox.userHome().resolve("calls"));
        assertThat(calls)
                .as("the trace sees Loci's calls")
                .anyMatch(call -> call.contains("AF_UNIX") && call.contains(".sock"));
        assertThat(calls).noneMatch(call -> call.contains("AF_INET"));
    }
}
