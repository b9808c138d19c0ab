package dev.loci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a page's {@code sh} blocks from top to bottom. A {@code text} block is part of what the one before it printed. */
class ExamplesTest extends UserTest {
    /** These need the launcher or an installed program, and are run by the tests of the built program. */
    private static final Set<String> LAUNCHED = Set.of("setup", "doctor", "demo", "open");

    /** Stands for the id of the latest memory, which is random. */
    private static final String MEMORY = "3f2a";

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/guide.md"})
    void theExamplesWorkAsShown(String page) throws IOException {
        CommandRunner user = ShopHistory.importInto(sandbox);
        var printed = new StringBuilder();
        for (Page.Block block : Page.read(Path.of(page)).blocks()) {
            if (block.language().equals("text")) {
                assertThat(printed)
                        .containsSubsequence(block.lines().stream()
                                .filter(line -> !line.isEmpty())
                                .toList());
            } else {
                printed.setLength(0);
                block.lines().stream()
                        .map(Page::arguments)
                        .filter(words -> !words.isEmpty() && !LAUNCHED.contains(words.getFirst()))
                        .forEach(words -> printed.append(run(user, words)));
            }
        }

        assertThat(user.json("memories", "--all").required("memories").toString())
                .contains("Prices are in cents");
    }

    private static String run(CommandRunner user, List<String> words) {
        Finished finished = user.answering(
                "y\n",
                words.stream()
                        .map(word -> word.equals(MEMORY)
                                ? user.json("memories")
                                        .requiredAt("/memories/0/id")
                                        .asString()
                                : word)
                        .toArray(String[]::new));
        assertThat(finished.status())
                .as("loci %s: %s", String.join(" ", words), finished)
                .isZero();
        return finished.out();
    }
}
