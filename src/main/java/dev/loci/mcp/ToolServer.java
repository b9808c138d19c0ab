package dev.loci.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.loci.home.Environment;
import dev.loci.worker.Program;
import dev.loci.worker.WorkerReply;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.json.JsonMapper;

/** {@code loci mcp}: tells the SDK about the tools, and serves one client. */
public final class ToolServer {
    /** Not Loci's own mapper, whose snake_case would rename the protocol's fields. */
    private static final JsonMapper MAPPER = JsonMapper.shared();

    private ToolServer() {}

    /** Returns when the client closes its end. */
    public static void serve(InputStream in, OutputStream out, Environment environment, Optional<Program> program)
            throws IOException {
        // The plugin cannot take its server out of the client's list when setup has added another.
        boolean offered = !environment.variable("LOCI_TOOLS").orElse("").equals("off");
        var relay = new Relay(environment, program);
        var transport = new LineTransport(MAPPER, out);
        McpServer.StatelessSyncSpecification server = McpServer.sync(transport)
                .serverInfo(
                        "loci",
                        requireNonNullElse(ToolServer.class.getPackage().getImplementationVersion(), "unpackaged"))
                .instructions(offered ? Tools.INSTRUCTIONS : null)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .jsonMapper(new JacksonMcpJsonMapper(MAPPER))
                // Arguments does the checking, and no tool has an output schema.
                .validateToolInputs(false)
                .jsonSchemaValidator((_, _) -> ValidationResponse.asValid(""))
                .immediateExecution(true);
        for (Tool tool : offered ? Tools.ALL : List.<Tool>of()) {
            server.toolCall(describe(tool.definition()), (_, request) -> {
                WorkerReply reply = relay.call(
                        request.name(), MAPPER.writeValueAsString(requireNonNullElse(request.arguments(), Map.of())));
                return McpSchema.CallToolResult.builder()
                        .addTextContent((reply.out() + reply.err()).strip())
                        .isError(reply.status() != 0)
                        .build();
            });
        }
        server.build();
        transport.serve(in);
    }

    private static McpSchema.Tool describe(Tool.Definition tool) {
        var properties = new LinkedHashMap<String, Object>();
        tool.parameters().forEach(parameter -> properties.put(parameter.name(), parameter.schema()));
        var schema = new LinkedHashMap<String, Object>();
        schema.put("type", "object");
        schema.put("properties", properties);
        List<String> required = tool.parameters().stream()
                .filter(Parameter::required)
                .map(Parameter::name)
                .toList();
        if (!required.isEmpty()) {
            schema.put("required", required);
        }
        McpSchema.ToolAnnotations.Builder hints = McpSchema.ToolAnnotations.builder();
        return McpSchema.Tool.builder(tool.name(), schema)
                .description(tool.description())
                .annotations((tool.readOnly()
                                ? hints.readOnlyHint(true)
                                : hints.destructiveHint(false).openWorldHint(false))
                        .build())
                .build();
    }
}
