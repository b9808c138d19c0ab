package dev.loci.answer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Json;
import dev.loci.home.Environment;
import dev.loci.home.Settings;
import dev.loci.model.LociException;
import dev.loci.redact.Redactor;
import dev.loci.text.Texts;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One request to a chat completions endpoint. It goes there directly: through no proxy, and after no redirect. */
public record Chat(Endpoint endpoint, Optional<String> key) {
    static final String KEY = "LOCI_ANSWER_KEY";

    private static final long LARGEST_REPLY = 4 << 20;
    private static final Pattern CLOUD_TAG = Pattern.compile("(?i):(?:[^:/]*-)?cloud$");

    public static Chat of(Settings settings, Environment environment) {
        return new Chat(Endpoint.of(settings), environment.variable(KEY).map(String::strip));
    }

    /**
     * Where the text would end up. Ollama runs some models in its cloud: their tag says so, and for a copy under another name its
     * list of models does. Only a server on this computer is asked for that list.
     */
    public Destination destination() {
        Destination named = destinationByName();
        if (!named.isThisComputer()) {
            return named;
        }
        String models = send(HttpRequest.newBuilder(endpoint.address().resolve("/api/tags")))
                .body();
        return new Destination(
                endpoint,
                Completion.parse(models)
                        .path("models")
                        .valueStream()
                        .filter(model -> Stream.of(endpoint.model(), endpoint.model() + ":latest")
                                .anyMatch(model.path("name").asString("")::equalsIgnoreCase))
                        .map(model -> model.path("remote_host").asString(""))
                        .filter(host -> !host.isBlank())
                        .map(host -> Texts.oneLine(host.replaceAll("^https?://|:443/?$", ""), 200))
                        .findFirst()
                        .orElse(null));
    }

    /** As far as the settings tell, without a connection. */
    public Destination destinationByName() {
        return new Destination(endpoint, CLOUD_TAG.matcher(endpoint.model()).find() ? "ollama.com" : null);
    }

    /** Fails on a time-out, an error, and a reply that is empty or cut off. */
    public String complete(String instructions, String prompt) {
        HttpResponse<String> response = send(HttpRequest.newBuilder(endpoint.address())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.MAPPER.writeValueAsString(Map.of(
                        "model", endpoint.model(),
                        "stream", false,
                        "messages",
                                List.of(
                                        Map.of("role", "system", "content", instructions),
                                        Map.of("role", "user", "content", prompt)))))));
        return switch (Completion.of(response.statusCode(), response.body())) {
            case Completion.Text(String text) -> text;
            case Completion.Problem(String what, String details) -> {
                String safe = Redactor.redact(
                        key.map(secret -> details.replace(secret, "…")).orElse(details));
                throw failure(
                        safe.isBlank()
                                ? what
                                : what + ": " + Texts.oneLine(safe, 300).replaceFirst("\\.$", ""));
            }
        };
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        if (key.isPresent()) {
            if (!key.get().matches("\\p{Graph}+")) {
                throw LociException.usage(KEY + " holds a character that no key has.");
            }
            request.header("Authorization", "Bearer " + key.get());
        }
        // Some local servers fail on the offer to upgrade to HTTP/2.
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
        try {
            // The client's own time-out ends with the headers, and a body can stall too.
            return client.sendAsync(
                            request.build(),
                            HttpResponse.BodyHandlers.limiting(
                                    HttpResponse.BodyHandlers.ofString(UTF_8), LARGEST_REPLY))
                    .get(endpoint.timeout().toSeconds(), TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            throw failure("did not answer within %d s; answer.timeout sets that"
                    .formatted(endpoint.timeout().toSeconds()));
        } catch (ExecutionException e) {
            throw failure(
                    e.getCause() instanceof ConnectException
                            ? "cannot be reached"
                            : "failed: " + LociException.describe(requireNonNullElse(e.getCause(), e)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was not waited for");
        } finally {
            client.shutdownNow();
        }
    }

    private LociException failure(String what) {
        return LociException.failure("The model at %s %s.".formatted(endpoint.server(), what));
    }
}
