package dev.loci.clients;

import dev.loci.disk.Hashes;
import dev.loci.model.Entry;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One JSON object of a transcript. It is valid only during the call that it is passed to, since its buffer is reused. */
public final class JsonRecord {
    private final JsonNode json;
    private final long line;
    private final long start;
    private final byte[] buffer;
    private final int from;
    private final int length;
    private Entry.@Nullable Span span;

    public JsonRecord(JsonNode json, long line, long start, byte[] buffer, int from, int length) {
        this.json = json;
        this.line = line;
        this.start = start;
        this.buffer = buffer;
        this.from = from;
        this.length = length;
    }

    JsonNode json() {
        return json;
    }

    long line() {
        return line;
    }

    /** Hashed on first use, since many records yield no entry. */
    public Entry.Span span() {
        if (span == null) {
            span = new Entry.Span(start, start + length, Hashes.sha256(buffer, from, length));
        }
        return span;
    }
}
