package dev.loci.clients;

import dev.loci.model.FileId;
import java.nio.file.Path;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** A client that appends one JSON record after another to its transcripts. */
public interface LineClient extends Client {
    /** Whether a record has the shape that this client writes. */
    boolean writes(JsonNode record);

    /** Whether a record says which conversation it belongs to and where that took place. */
    boolean introduces(JsonNode record);

    /** Identifies a transcript by its introducing record or, failing that, by the best one that it has. */
    FileOrigin identify(Path file, JsonNode record);

    /** Fields that the reader never looks at, at any depth. Most of a transcript's bytes are in them. */
    Set<String> unreadFields();

    @Override
    default Splitter newSplitter(FileId file) {
        return new JsonLines(unreadFields(), this::writes);
    }
}
