package dev.loci.restore;

import dev.loci.model.FileId;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;

/** One stored file of a conversation. */
record Original(FileId file, long bytes, Instant begun, boolean hasConversation, Content content) {
    /** Reading fails rather than return a wrong byte. */
    @FunctionalInterface
    interface Content {
        InputStream open() throws IOException;
    }
}
