package dev.loci.clients.codex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Json;
import dev.loci.home.Environment;
import dev.loci.home.SearchPath;
import dev.loci.model.LociException;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Asks the user's Codex one question through {@code codex app-server}, which speaks JSON lines on its standard streams. */
final class AppServer {
    /** A question about local settings is no reason for Codex to go online. */
    private static final List<String> ARGUMENTS = List.of(
            "app-server", "-c", "analytics.enabled=false", "-c", "features.plugins=false", "-c", "features.apps=false");

    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(1);

    private final BufferedReader replies;
    private final Writer requests;
    private int lastId;

    private AppServer(Process process) {
        replies = process.inputReader(UTF_8);
        requests = process.outputWriter(UTF_8);
    }

    /** The method's result. Whatever happens, the server has been told to end when this returns. */
    static JsonNode call(Environment environment, Path codexHome, Duration patience, String method, Object parameters)
            throws IOException {
        Process process = start(environment, codexHome);
        var server = new AppServer(process);
        var exchange = new FutureTask<>(() -> {
            server.request("initialize", Map.of("clientInfo", Map.of("name", "loci", "version", "1")));
            return server.request(method, parameters);
        });
        Thread.ofPlatform().daemon().start(exchange);
        try {
            JsonNode result = exchange.get(patience.toMillis(), TimeUnit.MILLISECONDS);
            server.requests.close();
            process.waitFor(TIME_TO_EXIT);
            return result;
        } catch (TimeoutException e) {
            throw new IOException("`codex app-server` did not answer in " + patience.toSeconds() + " s", e);
        } catch (ExecutionException e) {
            throw new IOException(
                    "`codex app-server` failed: " + LociException.describe(requireNonNullElse(e.getCause(), e)), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for Codex");
        } finally {
            // npm's codex is a script that starts the real one.
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.toHandle().destroyForcibly();
        }
    }

    private static Process start(Environment environment, Path codexHome) throws IOException {
        Path program =
                SearchPath.find(environment, "codex").orElseThrow(() -> new IOException("`codex` is not on the PATH"));
        var builder = new ProcessBuilder(Stream.concat(Stream.of(program.toString()), ARGUMENTS.stream())
                        .toList())
                .directory(codexHome.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        builder.environment().put("CODEX_HOME", codexHome.toString());
        return builder.start();
    }

    private JsonNode request(String method, Object parameters) throws IOException {
        int id = ++lastId;
        requests.write(Json.MAPPER.writeValueAsString(Map.of("id", id, "method", method, "params", parameters)) + "\n");
        requests.flush();
        for (String line = replies.readLine(); line != null; line = replies.readLine()) {
            // Version managers print notes of their own before they start a program.
            JsonNode message = line.startsWith("{") ? Json.MAPPER.readTree(line) : MissingNode.getInstance();
            if (message.path("id").asInt(0) == id && !message.has("method")) {
                if (message.has("error")) {
                    throw new IOException(message.path("error").path("message").asString("it refused " + method));
                }
                return message.path("result");
            }
        }
        throw new EOFException("it ended without an answer");
    }
}
