package dev.loci.clients;

import tools.jackson.databind.JsonNode;

/**
 * Turns one file's records, in order, into entries.
 *
 * <p>Its fields are saved as JSON between reads and restored into a new reader. They must stay small, and hold only text
 * that has been through {@link Transcript#clean} or {@link Transcript#clip}.
 */
public interface RecordReader {
    void read(JsonNode record, Transcript transcript);
}
