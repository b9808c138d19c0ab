package dev.loci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.CommandRunner;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a page's {@code sh} blocks from the top, for as long as it shows output. A {@code text} block is part of what the one before it printed. */
class ExamplesTest extends UserTest {
    /** These need the launcher or an installed program, and are run by the tests of the built program. */
    private static final Set<String> LAUNCHED = Set.of("setup", "doctor", "demo", "open");

    /** Stands for the id of the latest memory, which is random. */
    private static final String MEMORY = "3f2a";

    @ParameterizedTest
    @MethodSource("pagesThatShowOutput")
    void theExamplesWorkAsShown(Path page) throws IOException {
        CommandRunner user = ShopHistory.importInto(sandbox);
        var printed = new StringBuilder();
        for (Page.Block block : blocksToRun(Page.read(page))) {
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
    }

    static Stream<Path> pagesThatShowOutput() throws IOException {
        return Page.all().stream().filter(page -> !blocksToRun(page).isEmpty()).map(Page::path);
    }

    /** The guide is one story to its end. */
    private static List<Page.Block> blocksToRun(Page page) {
        return page.blocks().reversed().stream()
                .dropWhile(block ->
                        !block.language().equals("text") && !page.path().endsWith("guide.md"))
                .toList()
                .reversed();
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
