package dev.loci.answer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Json;
import dev.loci.home.Environment;
import dev.loci.home.Settings;
import dev.loci.model.LociException;
import dev.loci.model.Texts;
import dev.loci.redact.Redactor;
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
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One request to a chat completions endpoint. It goes there directly: through no proxy, and after no redirect. */
public record Chat(Endpoint endpoint, Optional<String> key) {
    static final String KEY = "LOCI_ANSWER_KEY";

    private static final long LARGEST_REPLY = 4 << 20;

    public static Chat of(Settings settings, Environment environment) {
        return new Chat(Endpoint.of(settings), environment.variable(KEY).map(String::strip));
    }

    /** @throws LociException on a time-out, an error or an empty reply */
    public String complete(String instructions, String prompt) {
        HttpResponse<String> response = send(Json.MAPPER.writeValueAsString(Map.of(
                "model", endpoint.model(),
                "stream", false,
                "messages",
                        List.of(
                                Map.of("role", "system", "content", instructions),
                                Map.of("role", "user", "content", prompt)))));
        if (response.statusCode() != 200) {
            String body =
                    key.map(secret -> response.body().replace(secret, "…")).orElse(response.body());
            throw failure("answered with status %d %s"
                    .formatted(response.statusCode(), Texts.oneLine(Redactor.redact(body), 200))
                    .strip());
        }
        JsonNode content;
        try {
            content = Json.MAPPER.readTree(response.body()).at("/choices/0/message/content");
        } catch (JacksonException e) {
            throw failure("did not answer in JSON; check answer.url");
        }
        String text = content.isArray()
                ? content.valueStream()
                        .map(part -> part.path("text").asString(""))
                        .collect(Collectors.joining())
                : content.asString("");
        // Reasoning models put their thoughts first.
        String answer =
                text.replaceFirst("(?s)\\A\\s*<think>.*?(</think>|\\z)", "").strip();
        if (answer.isEmpty()) {
            throw failure("gave an empty reply");
        }
        return answer;
    }

    private HttpResponse<String> send(String json) {
        HttpRequest.Builder request = HttpRequest.newBuilder(endpoint.address())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json));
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
