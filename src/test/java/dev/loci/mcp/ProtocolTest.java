package dev.loci.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.McpClient;
import dev.loci.testing.Recordings;
import dev.loci.testing.UserTest;
import dev.loci.text.TokenCount;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ProtocolTest extends UserTest {
    private static String recorded(String client) throws IOException {
        return Files.readString(Recordings.ROOT.resolve(client).resolve("mcp-requests.jsonl"));
    }

    @ParameterizedTest
    @CsvSource({"claude, 2025-11-25", "codex, 2025-06-18"})
    void aRealClientsRequestsAreAllAnswered(String client, String version) throws IOException {
        loci.importFrom(new ClaudeFile(ONE)
                .in(sandbox.userHome())
                .user("Welche Größen?")
                .assistant("Größen bleiben in EU-Maßen.")
                .writeTo(sandbox));
        // The recordings were made with a server whose search tool had another name.
        String requests = recorded(client).replace("\"recall\"", "\"search\"");

        List<JsonNode> responses = new McpClient(loci).exchange(requests);

        assertThat(responses.stream().map(response -> response.get("id")))
                .containsExactlyElementsOf(requests.lines()
                        .map(Json.MAPPER::readTree)
                        .filter(request -> request.has("id"))
                        .map(request -> request.get("id"))
                        .toList());
        assertThat(responses.getFirst().at("/error/code").asInt()).isEqualTo(-32601);
        assertThat(responses.get(1).at("/result/protocolVersion").asString()).isEqualTo(version);
        assertThat(responses.get(3).at("/result/content/0/text").asString()).contains("EU-Maßen");
    }

    @Test
    void sixToolsAndTheInstructionsCostAtMost1500Tokens() throws IOException {
        List<JsonNode> responses = new McpClient(loci).exchange(recorded("claude"));
        JsonNode tools = responses.get(2).at("/result/tools");

        assertThat(TokenCount.of(responses.get(1).at("/result/instructions").asString() + tools))
                .isBetween(500, 1500);
        assertThat(tools).hasSize(6);
        assertThat(tools.valueStream()
                        .filter(tool -> tool.at("/annotations/readOnlyHint").asBoolean(false))
                        .map(tool -> tool.path("name").asString()))
                .containsExactly("search", "read", "decisions", "rooms");
        assertThat(tools.at("/0/inputSchema/required").toString()).isEqualTo("[\"query\"]");
    }

    @Test
    void aBadLineGetsAnErrorAndTheNextIsStillAnswered() {
        List<JsonNode> responses = new McpClient(loci).exchange("""
                {"jsonrpc":
                [1]

                {"jsonrpc":"2.0","id":7,"method":"initialize","params":5}
                {"jsonrpc":"2.0","id":"answer to nothing","result":{}}
                {"jsonrpc":"2.0","method":"notifications/cancelled"}
                {"jsonrpc":"2.0","id":0,"method":"ping"}\r
                {"jsonrpc":"2.0","id":8,"method":"tools/call","params":{"name":"recall"}}
                {"jsonrpc":"2.0","id":9,"method":"tools/call","params":{"name":"rooms"}}""");

        assertThat(responses.stream().map(response -> response.get("id") + " " + response.has("error")))
                .containsExactly("null true", "null true", "7 true", "0 false", "8 true", "9 false");
        assertThat(responses.getFirst().at("/error/code").asInt()).isEqualTo(-32700);
    }

    @Test
    void badArgumentsGetAToolErrorThatSaysHowToFixTheCall() {
        var client = new McpClient(loci);

        assertThat(client.error("search", Map.of("query", " "))).contains("Give 'query'");
        assertThat(client.error("search", Map.of("q", "carts"))).contains("no argument 'q'", "query, mode");
        assertThat(client.error("search", Map.of("query", List.of("carts")))).contains("one string");
        assertThat(client.error("search", Map.of("query", "carts", "limit", -1)))
                .contains("from 1 to 50");
        assertThat(client.error("search", Map.of("query", "carts", "mode", "all")))
                .contains("one of passages");
        assertThat(client.error(
                        "search",
                        Map.of(
                                "query",
                                "carts",
                                "project",
                                sandbox.userHome().resolve("gone").toString())))
                .contains("no folder");
        assertThat(client.error("remember", Map.of("text", "Carts expire.", "project", "*")))
                .contains("one project");
        assertThat(client.error("read", Map.of("id", "feedface"))).contains("Nothing has the id", "search");
        assertThat(client.call("search", Map.of("query", "--help", "limit", "3", "mode", "")))
                .startsWith("Insufficient evidence");
    }

    @Test
    void aCancelledCallGetsNoAnswerAndTheNextOneDoes() throws IOException {
        String waiting = McpClient.request("remember", Map.of("text", "Prices are in cents."));
        String cancelled = McpClient.request("rooms", Map.of()).replace("\"id\":1", "\"id\":2");
        String cancel = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{\"requestId\":2}}\n";
        var out = new ByteArrayOutputStream();

        // The first call waits for this lock until all the input has been read.
        try (Lock lock = Lock.acquire(sandbox.home().lock("memories"))) {
            var end = new InputStream() {
                @Override
                public int read() throws IOException {
                    lock.close();
                    return -1;
                }

                @Override
                public int read(byte[] bytes, int offset, int length) throws IOException {
                    return read();
                }
            };
            var lines = new ByteArrayInputStream(
                    (waiting + cancelled + cancel + waiting.replace("\"id\":1", "\"id\":3")).getBytes(UTF_8));
            ToolServer.serve(new SequenceInputStream(lines, end), out, sandbox.environment(), Optional.empty());
        }

        assertThat(out.toString(UTF_8)
                        .lines()
                        .map(line -> Json.MAPPER.readTree(line).path("id").asInt()))
                .containsExactly(1, 3);
    }
}
