package dev.loci.answer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.loci.cli.Cli;
import dev.loci.cli.common.Terminal;
import dev.loci.disk.Json;
import dev.loci.distil.Judge;
import dev.loci.home.Settings;
import dev.loci.testing.Finished;
import dev.loci.testing.UserTest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class WrittenAnswerTest extends UserTest {
    private static final String PASSAGE = "SQLite, because one server is enough.";
    private static final String QUESTION = "SQLite server enough";

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer model;
    private volatile int status = 200;
    private volatile String body = saying("One server does [1: \"one server is enough\"].");

    private static String saying(String text) {
        return Json.MAPPER.writeValueAsString(Map.of("choices", List.of(Map.of("message", Map.of("content", text)))));
    }

    @BeforeEach
    void aStandInModel() throws IOException {
        model = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        model.createContext("/v1/chat/completions", exchange -> {
            requests.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.getResponseHeaders().add("Location", "/v1/chat/completions");
            exchange.sendResponseHeaders(status, 0);
            if (!body.equals("stall")) {
                exchange.getResponseBody().write(body.getBytes(UTF_8));
                exchange.close();
            }
        });
        model.createContext("/api/tags", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("""
        {"models": [{"name": "small:latest"}, {"name": "big:latest", "remote_host": "https://ollama.com:443"}]}""".getBytes(UTF_8));
            exchange.close();
        });
        model.start();
        loci = loci.in(Files.createDirectory(sandbox.userHome().resolve("shop")));
        loci.importFrom(shortTalk(ONE).writeTo(sandbox));
        useModelAt("127.0.0.1");
    }

    @AfterEach
    void stopTheModel() {
        model.stop(0);
    }

    private void useModelAt(String host) {
        loci.json(
                "settings",
                "answer.url",
                "http://%s:%d".formatted(host, model.getAddress().getPort()));
    }

    private String atTerminal(String typed) {
        var screen = new ByteArrayOutputStream();
        Cli.run(
                List.of("ask", "--answer", QUESTION),
                loci.environment(),
                new Terminal(
                        new ByteArrayInputStream(typed.getBytes(UTF_8)), screen, screen, true, loci.environment()));
        return screen.toString(UTF_8);
    }

    @Test
    void theModelIsAskedOnlyOnRequestAndOnlyWithEvidence() {
        assertThat(loci.json("ask", QUESTION).has("written")).isFalse();
        assertThat(loci.run("ask", "--answer", "zeppelin hangar").status()).isEqualTo(1);
        assertThat(requests).isEmpty();

        assertThat(loci.run("ask", "--answer", QUESTION).out())
                .startsWith("One server does [1].")
                .contains("[1] loci show", PASSAGE);
        assertThat(requests).singleElement().asString().contains(PASSAGE, QUESTION);
    }

    @Test
    void aSecretInTheQuestionIsNotSent() {
        String secret = "ghp_" + "a1B2".repeat(9);

        loci.run("ask", "--answer", "--regex", "SQLite|" + secret);

        assertThat(requests).singleElement().asString().doesNotContain(secret);
    }

    @Test
    void citationsThatDoNotCheckOutAreDroppedAndFlagged() {
        body = saying(
                "<think>[9]</think>It is fast [1: \"very fast\"]. One server is enough [1, 7]. Bananas ripen [1]. See `rows[3]`.");

        Finished asked = loci.run("ask", "--answer", "--json", "--limit", "1", QUESTION);

        JsonNode written = Json.MAPPER.readTree(asked.out()).path("written");
        assertThat(written.path("text").asString())
                .isEqualTo("It is fast X. One server is enough [1]X. Bananas ripen X. See `rows[3]`."
                        .replace("X", Citations.DROPPED));
        assertThat(written.path("dropped")).hasSize(3);
        assertThat(asked.err()).contains("does not say that", "no passage 7", "too little in common");
    }

    @Test
    void anAnswerWithoutCitationsIsFlagged() {
        body = saying("Because it is fast.");

        assertThat(loci.run("ask", "--answer", QUESTION).out()).contains("no citation backs it", PASSAGE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            500 | {"error": "no such model"} | no such model
            307 | moved                      | status 307
            200 | <html>                     | not answer in JSON
            200 | {"choices": []}            | empty reply
            200 | stall                      | within 1 s
            400 | {"error": {"code": 400, "message": "too long"}}  | status 400: too long.
            200 | {"error": {"message": "upstream is down"}}       | reported an error: upstream is down.
            200 | {"choices": [{"finish_reason": "length", "message": {"content": "It is"}}]} | cut off by its length limit
            200 | {"choices": [{"message": {"content": "<think>Hm"}}]}                        | empty reply
            200 | {"choices": [{"message": {"content": null, "refusal": "I cannot"}}]}        | I cannot
            """)
    void whateverTheModelDoesThePassagesArePrinted(int status, String body, String warning) {
        this.status = status;
        this.body = body;
        if (body.equals("stall")) {
            loci.json("settings", "answer.timeout", "1");
        }

        Finished asked = loci.run("ask", "--answer", QUESTION);

        assertThat(asked.status()).isZero();
        assertThat(asked.out()).contains(PASSAGE);
        assertThat(asked.err()).contains(warning);
        assertThat(requests).hasSizeLessThan(2);
    }

    @Test
    void withoutAModelTheErrorSaysHowToNameOne() {
        loci.json("settings", "answer.url", "--reset");

        JsonNode asked = loci.json("ask", "--answer", QUESTION);

        assertThat(asked.at("/written/problem").asString()).contains("loci settings answer.url");
        assertThat(asked.path("hits")).isNotEmpty();
    }

    @Test
    void anotherComputerGetsNothingUntilThePersonHasAgreedOnce() {
        // The stand-in's own address, in a spelling that Loci does not take for this computer.
        useModelAt("[::ffff:127.0.0.1]");

        assertThat(loci.answering("y\n", "ask", "--answer", QUESTION).err()).contains("Nothing was sent", "--yes");
        assertThat(atTerminal("n\n")).contains("[y/N]", "because one");
        assertThat(requests).isEmpty();

        assertThat(atTerminal("y\n")).contains("[y/N]", "One server does");
        assertThat(atTerminal("")).contains("One server does").doesNotContain("[y/N]");
    }

    @ParameterizedTest
    @CsvSource({"Perhaps Redis [7].</think> One server., One server.", "It ends in `</think>`., It ends in `</think>`."
    })
    void reasoningThatEndsInABareTagIsLeftOut(String reply, String answer) {
        body = saying(reply);
        assertThat(loci.json("ask", "--answer", QUESTION).at("/written/text").asString())
                .isEqualTo(answer);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gpt-oss:120b-cloud", "glm-4.6:cloud", "Big"})
    void aModelThatTheServerPassesOnIsNotLocal(String name) throws IOException {
        loci.json("settings", "answer.model", name);
        assertThat(loci.run("ask", "--answer", QUESTION).err())
                .contains("Nothing was sent", name + " is not local", "on to ollama.com.");
        assertThat(Judge.choose(null, Settings.load(sandbox.home()), loci.environment())
                        .checkedTitle())
                .contains("not local", "ollama.com");
        assertThat(requests).isEmpty();

        assertThat(atTerminal("y\n")).contains("is not local", "One server does");
        assertThat(atTerminal("")).contains("One server does").doesNotContain("[y/N]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"small", "word-cloud", "cloud:7b"})
    void aLocalModelNeedsNoConsent(String name) {
        loci.json("settings", "answer.model", name);
        assertThat(loci.run("ask", "--answer", QUESTION).out()).startsWith("One server does");
    }
}
