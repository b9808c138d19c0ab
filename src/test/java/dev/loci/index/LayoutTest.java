package dev.loci.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LayoutTest extends UserTest {
    private Path folder;

    @BeforeEach
    void importSomeSessions() throws IOException {
        loci.importFrom(
                shortTalk(ONE)
                        .user("And the orders?")
                        .rewindTo(1)
                        .user("And the invoices?")
                        .writeTo(sandbox),
                new ClaudeFile(TWO)
                        .in("/work/blog")
                        .user("Do carts belong in the blog?")
                        .writeTo(sandbox));
        folder = sandbox.home().cache().resolve("index");
    }

    @Test
    void aRestoredViewIsTheOneThatWasWorkedOut() throws IOException {
        List<Object> restored = contents(true);
        Files.delete(folder.resolve("layout"));

        assertThat(restored).isEqualTo(contents(false));
        assertThat(folder.resolve("layout")).exists();
    }

    @Test
    void aDamagedLayoutIsWorkedOutAgain() throws IOException {
        List<Object> sound = contents(true);
        byte[] bytes = Files.readAllBytes(folder.resolve("layout"));
        bytes[bytes.length / 2] ^= 1;
        Files.write(folder.resolve("layout"), bytes);

        assertThat(contents(false)).isEqualTo(sound);
    }

    @Test
    void theLayoutOfAnEarlierCommitIsNotUsed() throws IOException {
        byte[] earlier = Files.readAllBytes(folder.resolve("layout"));
        loci.importFrom(new ClaudeFile(ClaudeFile.id(3)).user("Hello again").writeTo(sandbox));
        Files.write(folder.resolve("layout"), earlier);

        assertThat(loci.sessions()).hasSize(3);
    }

    @Test
    void anInterruptedReaderLeavesTheViewUsable() throws IOException {
        try (var index = sandbox.index();
                View view = index.view()) {
            Thread.currentThread().interrupt();
            var whileInterrupted = view.loader().load(0);

            assertThat(Thread.interrupted()).isTrue();
            assertThat(view.loader().load(0)).isEqualTo(whileInterrupted);
        }
    }

    private List<Object> contents(boolean restored) throws IOException {
        try (var index = sandbox.index();
                View view = index.view()) {
            assertThat(view.isRestored()).isEqualTo(restored);
            Catalog catalog = view.catalog();
            return List.of(
                    List.copyOf(catalog.sources()),
                    List.copyOf(catalog.sessions()),
                    catalog.projectsWithin(null),
                    catalog.sessions().stream().map(catalog::shortId).toList(),
                    catalog.projects().of(Path.of("/work/blog")),
                    loci.json("show", ONE),
                    loci.json("ask", "--all-projects", "--explain", "carts"));
        }
    }
}
