package dev.loci.embed;

import dev.loci.disk.Json;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Cuts text into a model's tokens, as the model's {@code tokenizer.json} describes. */
sealed interface Tokenizer permits WordPiece, Unigram {
    /** A token, and the characters that it stands for. */
    record Token(int id, int start, int end) {}

    List<Token> tokenize(String text);

    /** The token for what the vocabulary cannot spell. */
    int unknown();

    /** The token that the model expects before a text. */
    int opening();

    /** The token that the model expects after a text. */
    int closing();

    static Tokenizer read(Path file) throws IOException {
        JsonNode description = Json.read(file, ObjectNode.class)
                .orElseThrow(() -> LociException.failure(file + " is missing or empty."));
        String type = description.path("model").path("type").asString("");
        try {
            return switch (type) {
                case "WordPiece" -> new WordPiece(description);
                case "Unigram" -> new Unigram(description);
                default ->
                    throw LociException.failure(
                            "%s describes a tokenizer of type '%s'. Loci reads WordPiece and Unigram."
                                    .formatted(file, type));
            };
        } catch (Vocabulary.MissingToken e) {
            throw LociException.failure("%s has no token %s.".formatted(file, e.getMessage()), e);
        }
    }
}
