package dev.loci.answer;

import dev.loci.disk.Json;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What a chat completions server sent back. */
sealed interface Completion {
    /** The reply, without the model's reasoning. */
    record Text(String text) implements Completion {}

    /**
     * Why there is no reply.
     *
     * @param what follows "The model"
     * @param details in the server's words, which may repeat a secret
     */
    record Problem(String what, String details) implements Completion {}

    static Completion of(int status, String body) {
        JsonNode json = parse(body);
        JsonNode choice = json.at("/choices/0");
        if (status != 200) {
            return new Problem(
                    "answered with status " + status,
                    firstText(json, "/error/message", "/0/error/message", "/error", "/message", "/detail")
                            .orElse(body));
        }
        // Gateways send their status before the model has failed.
        Optional<String> error = firstText(json, "/error/message", "/error", "/choices/0/error/message");
        if (error.isPresent()) {
            return new Problem("reported an error", error.get());
        }
        if (json.isMissingNode()) {
            return new Problem("did not answer in JSON; check answer.url", "");
        }
        // A part is not shown: it may stop before its "not", or be reasoning whose closing tag never came.
        return switch (choice.path("finish_reason").asString("")) {
            case "length" ->
                new Problem("was cut off by its length limit; give it a larger context, or lower --limit", "");
            case "content_filter" -> new Problem("was cut off by the server's content filter", "");
            default -> {
                String text = withoutReasoning(textOf(choice.at("/message/content")));
                yield text.isEmpty()
                        ? new Problem(
                                "gave an empty reply",
                                firstText(choice, "/message/refusal").orElse(""))
                        : new Text(text);
            }
        };
    }

    /** A missing node for what is not JSON. */
    static JsonNode parse(String body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    private static Optional<String> firstText(JsonNode json, String... pointers) {
        return Stream.of(pointers)
                .map(json::at)
                .filter(JsonNode::isString)
                .map(JsonNode::asString)
                .filter(text -> !text.isBlank())
                .findFirst();
    }

    private static String textOf(JsonNode content) {
        return content.isArray()
                ? content.valueStream()
                        .map(part -> part.path("text").asString(""))
                        .collect(Collectors.joining())
                : content.asString("");
    }

    /** Some templates put the opening tag into the prompt, so only the closing one comes back. One in backticks is talked about. */
    private static String withoutReasoning(String text) {
        return text.replaceFirst("(?s)\\A(?:.*?</think>(?!`)|\\s*<think>.*)", "")
                .strip();
    }
}
