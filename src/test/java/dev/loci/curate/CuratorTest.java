package dev.loci.curate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CuratorTest {
    private MemoryUser user;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = MemoryUser.in(folder);
    }

    private List<String> proposals() {
        return user.json("curate")
                .path("proposals")
                .valueStream()
                .map(proposal -> proposal.path("type").asString())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Use Redis for caching.                  | No Redis in this project, it costs too much. | contradiction
            We chose Kafka over RabbitMQ.           | Use RabbitMQ.                                | contradiction
            Use Redis for the session cache.        | Don't use Redis for the session cache.       | contradiction
            The rate limit is 100 requests a minute | The rate limit is now 200 requests a minute  | contradiction
            Use MySQL for order storage.            | Use PostgreSQL for order storage.            | contradiction
            The default log level is debug.         | The default log level is warning.            | contradiction
            Guests can save carts.                  | Guests cannot save carts.                    | contradiction
            Prices are stored as whole cents.       | We store all prices as whole cents.          | duplicate
            Use Redis for sessions.                 | No Redis for queues.                         |
            The API listens on port 8080.           | The admin site listens on port 9090.         |
            Ticket 12 covers the guest checkout.    | Ticket 13 covers the guest checkout.         |
            Use Redis for caching.                  | Use Redis for locks.                         |
            """)
    void tellsContradictionsFromDuplicatesFromNeighbours(String one, String other, String finding) throws IOException {
        user.write("acme/shop/a.memory.md", MemoryUser.file("a", "namespace: decisions\n", one));
        user.write("acme/shop/b.memory.md", MemoryUser.file("b", "namespace: decisions\n", other));

        assertThat(proposals()).isEqualTo(Stream.ofNullable(finding).toList());
    }

    @Test
    void aYesMergesDuplicatesAndLeavesContradictionsToThePerson() {
        String kept = user.remember("--tags", "money", "Prices are stored as whole cents in the orders table.");
        user.remember(
                "--tags",
                "money",
                "--cite",
                "https://example.com/cents",
                "We store all prices as whole cents in the orders table.");
        user.remember("--tags", "money", "Prices are stored as whole cents in the orders table, never floats.");
        user.remember("Use Redis.");
        user.remember("No Redis.");
        assertThat(proposals()).containsExactly("contradiction", "duplicate", "duplicate");
        assertThat(user.subjects()).hasSize(5);

        user.json("curate", "--yes");

        assertThat(user.fileOf(kept)).content().contains("https://example.com/cents", "never floats");
        assertThat(proposals()).containsExactly("contradiction");
        user.json("curate", "--apply", "contradiction", "--keep", "second");
        assertThat(user.titles()).containsExactly("Use Redis", "Prices are stored as whole cents in the orders table");

        user.json("undo");
        user.json("curate", "--apply", "contradiction", "--keep", "both");
        assertThat(user.titles()).hasSize(3);
        assertThat(proposals()).isEmpty();
    }

    @Test
    void staleThingsLowerTheHealthUntilTheyAreMended() throws IOException {
        user.sandbox().write("shop/here.js", "");
        user.remember("--ref", "here.js", "--ref", "gone.js:4", "Totals are rounded last.");
        user.on("2020-01-01").remember("--ttl", "P1D", "The freeze is on.");
        user.on("2020-01-01").remember("--kind", "discovery", "Mondays are slow.");
        Path linking = user.write(
                "acme/shop/a.memory.md", MemoryUser.file("a", "namespace: decisions\n", "See [[nowhere]] too."));
        assertThat(proposals()).containsExactly("broken_link", "missing_code", "expired", "faded");
        assertThat(user.run("status").out()).contains("Health 96 of 100", "broken links: 1 (-1)");

        user.json("curate", "--yes", "--apply", "missing_code,faded");

        assertThat(linking).content().contains("See nowhere too.");
        assertThat(user.subjects().stream().filter(subject -> subject.startsWith("Curate")))
                .hasSize(4);
        assertThat(user.json("status").path("memories").path("score").asInt()).isEqualTo(100);
    }

    @Test
    void anOldEpisodeIsCompressedToItsOwnSentencesAndCanBeBroughtBack() {
        String text = "Checkout went down at noon. "
                + IntStream.range(0, 60)
                        .mapToObj(n -> "We looked at dashboard " + n + " again. ")
                        .collect(Collectors.joining())
                + "The cause was a leaked connection. Nothing else happened.";
        String id = user.on("2020-01-01").remember("--kind", "error", "--decay", "none", text);

        user.json("curate", "--yes");

        assertThat(user.json("show", id).path("text").asString())
                .hasSizeLessThan(500)
                .startsWith("Checkout went down at noon.")
                .contains("The cause was a leaked connection.");
        assertThat(proposals()).isEmpty();
        user.json("undo");
        assertThat(user.json("show", id).path("text").asString()).isEqualTo(text);
    }
}
