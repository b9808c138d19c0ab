package dev.loci.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.McpClient;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnWordsKeptTest {
    private MemoryUser user;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
    }

    private String textOf(String id) {
        return user.json("show", id).required("text").asString();
    }

    @Test
    void aHeadingThatCameWithTheTextOutlivesEveryTitle() {
        String text = "# Heron rollout\n\nDrain the queue.";
        String titled = user.remember("--title", "Release steps", text);
        String retitled = user.remember(text);
        user.json("edit", retitled, "--title", "Checklist");
        String reworded = user.remember("--title", "Plan", "To be written.");
        user.json("edit", reworded, text);

        assertThat(List.of(titled, retitled, reworded))
                .allSatisfy(id -> assertThat(textOf(id)).isEqualTo(text));
        assertThat(user.titles("heron")).containsExactlyInAnyOrder("Release steps", "Checklist", "Plan");
    }

    @Test
    void aHeadingThatWasMadeFromTheTitleFollowsIt() {
        String id = user.remember("--title", "Plan", "Drain the queue.");
        user.json("edit", id, "--title", "Checklist");

        assertThat(user.fileOf(id)).content().endsWith("---\n\n# Checklist\n\nDrain the queue.\n");
    }

    @Test
    void codeStaysAsItWasTyped() {
        String text = "    sign(key: PKey<Private>)\n\nAdd a [[bin]] table. Hide secrets with `<private>`, as before.";
        new McpClient(user.loci()).call("remember", Map.of("text", text));

        assertThat(textOf(user.json("memories").at("/memories/0/id").asString()))
                .isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"- drain the queue\n- restart", "-h is taken by the host option", "--force is never allowed"})
    void aTextThatOpensWithADashIsNoOption(String text) {
        assertThat(textOf(user.remember(text, "--kind", "runbook"))).isEqualTo(text);
    }
}
