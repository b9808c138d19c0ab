package dev.loci.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.model.ClientId;
import dev.loci.testing.Histories;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Public files of the clients that have any, out of their usual places. */
class LooseFilesTest extends UserTest {
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"VSCODE", "PI", "QWEN"})
    void everyFileIsReadAsItsClientsOrRefusedWithTheCause(ClientId client) throws IOException {
        Path folder = Histories.home()
                .resolve("loose")
                .resolve(client == ClientId.CLAUDE ? "claude-code" : client.toString());
        var before = snapshot(folder);

        JsonNode result = loci.importFrom(folder);

        assertThat(snapshot(folder)).isEqualTo(before);
        assertThat(result.path("problems")).isEmpty();
        assertThat(result.path("messages").asInt()).isPositive();
        assertThat(texts(loci.sessions(), "client")).containsOnly(client.toString());
        assertThat(texts(loci.json("doctor").path("store").path("notices"), "kind"))
                .isSubsetOf("no_messages");
        Set<String> read = new HashSet<>();
        loci.sessions().forEach(session -> read.addAll(texts(session.path("sources"), "path")));
        for (Path file : filesUnder(folder)) {
            // OpenCode's old messages are kept under their folder's name, together with their parts.
            if (!read.contains(file.toString()) && !read.contains(String.valueOf(file.getParent()))) {
                assertThat(file.toString().replace('\\', '/'))
                        .containsPattern("/storage/part/|/state/taskHistory.json$");
                assertThat(loci.run("import", "--yes", file.toString()).err())
                        .contains(file.toString(), "no format that Loci reads");
            }
        }
    }
}
