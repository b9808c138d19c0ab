package dev.loci.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.model.Cancellation;
import dev.loci.model.LociException;
import dev.loci.text.Decoding;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Carries one JSON-RPC message per line. Unlike a server on the SDK's own transport, it can be waited for: it outlives a
 * line that is no message, and answers every call that it has read before it ends.
 */
final class LineTransport implements McpStatelessServerTransport {
    /** Twice what a memory may hold. */
    private static final int LONGEST_LINE = 8 << 20;

    private static final String CANCELLED = "notifications/cancelled";

    /** The tool calls that are waiting or under way, by id, and whether each was cancelled. */
    private final Map<JsonNode, AtomicBoolean> calls = new ConcurrentHashMap<>();

    private final JsonMapper mapper;
    private final PrintStream out;
    private @Nullable McpStatelessServerHandler handler;

    LineTransport(JsonMapper mapper, OutputStream out) {
        this.mapper = mapper;
        this.out = new PrintStream(out, false, UTF_8);
    }

    @Override
    public void setMcpHandler(McpStatelessServerHandler handler) {
        this.handler = handler;
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }

    /** Returns when the input ends. Tool calls take turns on a thread of their own, so that a slow one delays no ping. */
    void serve(InputStream in) throws IOException {
        try (ExecutorService toolCalls = Executors.newSingleThreadExecutor()) {
            var line = new ByteArrayOutputStream();
            byte[] piece = new byte[1 << 13];
            for (int length = in.read(piece); length >= 0; length = in.read(piece)) {
                for (int at = 0; at < length; at++) {
                    if (piece[at] == '\n') {
                        endLine(line, toolCalls);
                    } else if (line.size() <= LONGEST_LINE) {
                        line.write(piece[at]);
                    } else {
                        while (at + 1 < length && piece[at + 1] != '\n') {
                            at++;
                        }
                    }
                }
            }
            endLine(line, toolCalls);
            toolCalls.shutdown();
            while (!toolCalls.awaitTermination(3, TimeUnit.SECONDS)) {
                // A script still reads once its input has ended. A blank before the next message shows whether anyone
                // does.
                out.print(' ');
                out.flush();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void endLine(ByteArrayOutputStream line, ExecutorService toolCalls) {
        String text = Decoding.lenient(line.toByteArray());
        if (line.size() > LONGEST_LINE) {
            refuse(
                    mapper.nullNode(),
                    ErrorCodes.INVALID_REQUEST,
                    "A message holds at most %d MiB.".formatted(LONGEST_LINE >> 20));
        } else if (!text.isBlank()) {
            receive(text, toolCalls);
        }
        line.reset();
    }

    private void receive(String line, ExecutorService toolCalls) {
        JsonNode message;
        try {
            message = mapper.readTree(line);
        } catch (JacksonException e) {
            refuse(mapper.nullNode(), ErrorCodes.PARSE_ERROR, "The line is not JSON: " + e.getOriginalMessage());
            return;
        }
        JsonNode id = message.path("id");
        boolean hasId = id.isString() || id.isIntegralNumber();
        if (!message.path("method").isString() || (!hasId && !id.isMissingNode())) {
            if (!message.has("result") && !message.has("error")) {
                refuse(
                        hasId ? id : mapper.nullNode(),
                        ErrorCodes.INVALID_REQUEST,
                        "A request is one object with a method, and a string or a whole number as its id.");
            }
        } else if (hasId && message.path("method").asString().equals(McpSchema.METHOD_TOOLS_CALL)) {
            var cancelled = new AtomicBoolean();
            calls.put(id, cancelled);
            toolCalls.execute(() -> call(message, cancelled));
        } else if (hasId) {
            send(answer(message));
        } else if (message.path("method").asString().equals(CANCELLED)) {
            Optional.ofNullable(calls.get(message.at("/params/requestId"))).ifPresent(cancelled -> cancelled.set(true));
        }
    }

    /** A call that was cancelled gets no answer. */
    private void call(JsonNode request, AtomicBoolean cancelled) {
        if (!cancelled.get()) {
            Object response = Cancellation.when(() -> cancelled.get() || out.checkError(), () -> answer(request));
            if (!cancelled.get()) {
                send(response);
            }
        }
        calls.remove(request.path("id"), cancelled);
    }

    /** A method that the SDK does not know gets -32601, which sends clients that probe with server/discover on to initialize. */
    private Object answer(JsonNode request) {
        try {
            McpSchema.JSONRPCResponse response = requireNonNull(requireNonNull(handler)
                    .handleRequest(
                            McpTransportContext.EMPTY, mapper.treeToValue(request, McpSchema.JSONRPCRequest.class))
                    .block());
            return response.error() == null
                    ? response
                    : refusal(request.path("id"), response.error().code(), reasonOf(response.error()));
        } catch (McpError e) {
            return refusal(request.path("id"), e.getJsonRpcError().code(), reasonOf(e.getJsonRpcError()));
        } catch (RuntimeException e) {
            return refusal(request.path("id"), ErrorCodes.INVALID_PARAMS, LociException.describe(e));
        }
    }

    private static String reasonOf(McpSchema.JSONRPCResponse.JSONRPCError error) {
        return error.data() instanceof String detail ? error.message() + ". " + detail : error.message();
    }

    private void refuse(JsonNode id, int code, String reason) {
        send(refusal(id, code, reason));
    }

    private ObjectNode refusal(JsonNode id, int code, String reason) {
        ObjectNode response = mapper.createObjectNode().put("jsonrpc", McpSchema.JSONRPC_VERSION);
        response.set("id", id);
        response.putObject("error").put("code", code).put("message", LociException.brief(reason));
        return response;
    }

    private synchronized void send(Object message) {
        out.print(mapper.writeValueAsString(message) + "\n");
        out.flush();
    }
}
