package dev.loci.embed;

import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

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

    static Tokenizer read(Path file, Path cache) throws IOException {
        TokenizerFile description = TokenizerFile.read(file, cache);
        String type = description.settings().path("model").path("type").asString("");
        try {
            return switch (type) {
                case "WordPiece" -> new WordPiece(description);
                case "Unigram" -> new Unigram(description.vocabulary());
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
