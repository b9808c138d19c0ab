package dev.loci.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Json;
import dev.loci.testing.Finished;
import dev.loci.testing.McpClient;
import dev.loci.testing.UserTest;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class RelayIT extends UserTest {
    @ParameterizedTest
    @CsvSource({"on, true", "off, false"})
    void theBuiltServerWakesAWorkerOrDoesWithoutAndPrintsOnlyTheProtocol(String worker, boolean woken)
            throws IOException {
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        ProcessBuilder server =
                sandbox.process(List.of(Path.of("loci").toAbsolutePath().toString(), "mcp"));
        server.environment().putAll(Map.of("JAVA_HOME", System.getProperty("java.home"), "LOCI_WORKER", worker));

        Finished served = Finished.run(
                server,
                McpClient.request("search", Map.of("query", "SQLite", "project", "shop"))
                        + McpClient.request("read", Map.of()));

        assertThat(new WorkerClient(sandbox.home()).stop()).isEqualTo(woken);
        assertThat(served.status()).isZero();
        assertThat(served.out()
                        .lines()
                        .map(Json.MAPPER::readTree)
                        .map(response -> response.at("/result/isError").asBoolean()))
                .containsExactly(false, true);
        assertThat(served.out()).contains("one server is enough", "Give 'id'");
    }
}
