package dev.loci.curate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Histories;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What people really decided and laid down, kept as memories all at once. */
class SampleCurationTest {
    @Test
    void theCuratorFindsNoContradictionButOneThatIsAdded(@TempDir Path folder) throws IOException {
        var user = MemoryUser.in(folder);
        Path samples = Histories.home();
        user.loci().importFrom(samples.resolve(".claude"), samples.resolve(".codex"), samples.resolve("loose/aider"));
        for (JsonNode entry :
                user.json("decisions", "--all-projects", "--limit", "0").required("decisions")) {
            String status = entry.required("status").asString();
            if (entry.required("superseded_by").isNull()
                    && (entry.required("suggested").asBoolean() || !status.equals("proposed"))) {
                String id = "m" + entry.required("id").asString();
                String project = entry.required("project").asString();
                user.write(
                        "%s/%s.memory.md".formatted(project.contains("/") ? project : "samples/" + project, id),
                        MemoryUser.file(
                                id,
                                "",
                                (status.equals("rejected") ? "Rejected: " : "")
                                        + entry.required("statement").asString()));
            }
        }
        user.remember("--project", "entireio/cli", "Use Redis for login sessions.");
        user.remember("--project", "entireio/cli", "--yes", "Never use Redis for login sessions.");

        JsonNode found = user.json("curate", "--all-projects");

        assertThat(found.at("/health/memories").asInt()).isGreaterThan(300);
        assertThat(found.required("proposals")
                        .valueStream()
                        .filter(proposal -> proposal.required("type").asString().equals("contradiction"))
                        .flatMap(proposal -> proposal.findValuesAsString("gist").stream()))
                .containsExactlyInAnyOrder("Use Redis for login sessions.", "Never use Redis for login sessions.");
    }
}
