package dev.loci.clients;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** A store of several conversations, or one that is not text. Each conversation is kept as a text of its own. */
public interface Bundle {
    /** Opens a conversation's text afresh each time. */
    @FunctionalInterface
    interface Content {
        InputStream open() throws IOException;
    }

    /**
     * One conversation. If neither its size nor its time has changed, it has not.
     *
     * @param size roughly that of its text
     */
    record Extract(FileOrigin origin, long size, Instant modified, Content content) {}

    Path path();

    /** Reads the store and never changes it. */
    List<Extract> extracts() throws IOException;

    /** The parts of the store in which something seems to be said, and which no extract holds. */
    default List<String> unreadParts() throws IOException {
        return List.of();
    }
}
