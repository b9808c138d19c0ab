package dev.loci.clients;

import dev.loci.model.FileId;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A client that keeps a conversation as one JSON document with a list of messages, and rewrites it whole. */
public interface DocumentClient extends Client {
    /**
     * Nothing if the document is not this client's. The name in the answer ends in {@code .json}.
     *
     * @param outline see {@link Outline}
     */
    Optional<FileOrigin> identifyDocument(Path file, JsonNode outline);

    @Override
    default boolean rewritesAtEveryTurn(FileId file) {
        return file.name().endsWith(".json");
    }
}
