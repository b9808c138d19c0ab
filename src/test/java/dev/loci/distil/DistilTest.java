package dev.loci.distil;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.loci.disk.Json;
import dev.loci.testing.Talk;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistilTest extends UserTest {
    private static final Pattern EXCHANGE =
            Pattern.compile("Exchange (\\w+), .*?The user:\\n> (.*?)\\n", Pattern.DOTALL);

    private final List<String> prompts = new CopyOnWriteArrayList<>();
    private HttpServer model;

    /** What the model keeps of the person's words. */
    private volatile Function<String, List<Map<String, String>>> keeps = _ -> List.of();

    private volatile int answers = Integer.MAX_VALUE;

    @BeforeEach
    void aHistoryAndAStandInModel() throws IOException {
        model = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        model.createContext("/v1/chat/completions", exchange -> {
            String prompt = Json.MAPPER
                    .readTree(exchange.getRequestBody())
                    .at("/messages/1/content")
                    .asString();
            prompts.add(prompt);
            var verdicts = EXCHANGE.matcher(prompt)
                    .results()
                    .map(found -> Map.of("id", found.group(1), "keep", keeps.apply(found.group(2))))
                    .toList();
            String reply = prompts.size() > answers
                    ? "I cannot help."
                    : "Here you are:\n```json\n" + Json.MAPPER.writeValueAsString(verdicts) + "\n```";
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(Json.MAPPER.writeValueAsBytes(
                            Map.of("choices", List.of(Map.of("message", Map.of("content", reply))))));
            exchange.close();
        });
        model.start();
        loci = loci.in(Files.createDirectory(sandbox.userHome().resolve("shop")));
        loci.json(
                "settings",
                "answer.url",
                "http://127.0.0.1:" + model.getAddress().getPort());
        new Talk(1)
                .person("We should avoid floats for prices.")
                .agent("I will switch to whole cents.")
                .person("We should avoid red buttons.")
                .agent("They are blue now.")
                .importInto(sandbox);
    }

    @AfterEach
    void stopTheModel() {
        model.stop(0);
    }

    private static List<Map<String, String>> constraint(String quote) {
        return List.of(Map.of("kind", "constraint", "text", "Prices are whole cents.", "quote", quote));
    }

    private int suggested() {
        return loci.json("decisions", "--suggested").path("total").asInt();
    }

    @Test
    void nothingIsSentBeforeThePersonHasSeenHowMuchAndAgreed() {
        assertThat(loci.answering("n\n", "distil").err())
                .containsPattern("2 suggestions to go to the model at .* tokens, in 1 request");
        assertThat(loci.run("distil").status()).isEqualTo(2);
        assertThat(loci.json("distil", "--dry-run", "--yes").path("left").asInt())
                .isEqualTo(2);

        assertThat(prompts).isEmpty();
    }

    @Test
    void whatIsKeptIsCitedAndToldAndTheRestIsDropped() {
        keeps = said -> said.contains("floats") ? constraint("avoid floats for prices") : List.of();

        assertThat(loci.run("distil", "--yes").out()).contains("Kept 1 memory and dropped 1 suggestion");

        assertThat(suggested()).isZero();
        assertThat(loci.run("context").out())
                .contains("2026-03-01: Prices are whole cents. The user said: \"We should avoid floats for prices.\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"made up by the model", "switch to whole cents", ""})
    void aRuleWithoutThePersonsWordsIsLeftForThem(String quote) {
        keeps = said -> said.contains("floats") ? constraint(quote) : List.of();

        assertThat(loci.json("distil", "--yes").path("kept")).isEmpty();

        assertThat(suggested()).isOne();
    }

    @Test
    void aRunThatFailsHalfwayGoesOnFromThere() throws IOException {
        var talk = new Talk(2);
        IntStream.range(0, 10)
                .forEach(n -> talk.person("We should avoid module%d in part%d.".formatted(n, n))
                        .agent("Done."));
        talk.importInto(sandbox);
        answers = 1;
        assertThat(loci.run("distil", "--yes").err()).contains("did not answer with a list of verdicts");
        answers = Integer.MAX_VALUE;

        assertThat(loci.json("distil", "--yes").path("suggestions").asInt()).isEqualTo(2);

        assertThat(suggested()).isZero();
    }

    @Test
    void aMissingClientIsNamed() {
        assertThat(loci.run("distil", "--with", "codex").err()).contains("`codex` is not on the PATH");
    }
}
