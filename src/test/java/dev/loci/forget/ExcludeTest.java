package dev.loci.forget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExcludeTest extends ForgettingUser {
    @ParameterizedTest
    @ValueSource(strings = {"--project=shop", "--folder=/home/dev/shop"})
    void anExcludedConversationIsLeftOutWithItsSideFilesUntilTheExclusionIsRemoved(String option) throws IOException {
        loci.json("exclude", option);
        Path file = leak().writeTo(sandbox);
        new ClaudeFile(TWO).in("/home/dev/shopping").user("Hello").writeTo(sandbox);
        loci.importFrom(sandbox.claudeHome());
        Path side = Files.createDirectories(file.resolveSibling(ONE).resolve("tool-results"))
                .resolve("out.txt");

        assertThat(loci.importFrom(Files.writeString(side, WORD))
                        .path("left_out")
                        .asInt())
                .isEqualTo(1);
        assertThat(texts(loci.sessions(), "id")).containsExactly(TWO);
        assertThat(holding(WORD)).isEmpty();

        loci.json("exclude", option, "--remove");
        assertThat(loci.importFrom(sandbox.claudeHome()).path("added").asInt()).isEqualTo(2);
    }
}
