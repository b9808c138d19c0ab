package dev.loci.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.Json;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Speaks to {@code loci mcp} in this JVM, with a new server for each exchange. */
public record McpClient(CommandRunner loci) {
    public static String request(String tool, Map<String, ?> arguments) {
        return Json.MAPPER.writeValueAsString(Map.of(
                        "jsonrpc",
                        "2.0",
                        "id",
                        1,
                        "method",
                        "tools/call",
                        "params",
                        Map.of("name", tool, "arguments", arguments)))
                + "\n";
    }

    /** Every line of the output, each of which must be a message. */
    public List<JsonNode> exchange(String lines) {
        Finished server = loci.answering(lines, "mcp");
        assertThat(server.status()).as(server.err()).isZero();
        return server.out().lines().map(Json.MAPPER::readTree).toList();
    }

    public String call(String tool, Map<String, ?> arguments) {
        return text(tool, arguments, false);
    }

    public String error(String tool, Map<String, ?> arguments) {
        return text(tool, arguments, true);
    }

    private String text(String tool, Map<String, ?> arguments, boolean error) {
        JsonNode response = exchange(request(tool, arguments)).getFirst();
        assertThat(response.at("/result/isError").asString(""))
                .as(response::toString)
                .isEqualTo(String.valueOf(error));
        return response.at("/result/content/0/text").asString();
    }
}
