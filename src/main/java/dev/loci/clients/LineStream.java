package dev.loci.clients;

import dev.loci.disk.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A conversation out of a {@link Bundle} as JSON lines. Each is made when it is read, so memory follows the longest. */
public final class LineStream<T> extends InputStream {
    /** Makes an item's line. */
    @FunctionalInterface
    public interface Maker<T> {
        JsonNode line(T item) throws IOException;
    }

    private final Iterator<T> items;
    private final Maker<T> maker;
    private final Closeable source;
    private ByteBuffer line;

    /** {@code source} is closed with the stream. */
    public LineStream(JsonNode header, List<T> items, Maker<T> maker, Closeable source) {
        this.items = items.iterator();
        this.maker = maker;
        this.source = source;
        this.line = bytes(header);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int most) throws IOException {
        if (!line.hasRemaining()) {
            if (!items.hasNext()) {
                return most == 0 ? 0 : -1;
            }
            line = bytes(maker.line(items.next()));
        }
        int count = Math.min(most, line.remaining());
        line.get(into, at, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private static ByteBuffer bytes(JsonNode record) {
        byte[] json = Json.MAPPER.writeValueAsBytes(record);
        byte[] ended = Arrays.copyOf(json, json.length + 1);
        ended[json.length] = '\n';
        return ByteBuffer.wrap(ended);
    }
}
