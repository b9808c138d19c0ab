package dev.loci.clients;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.text.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Splits a stream into lines and those into records. Memory follows the longest line, not the file. */
final class JsonLines implements Splitter {
    private static final int FIRST_BUFFER = 32 << 10;

    private final LineParser parser;
    private byte[] buffer = new byte[FIRST_BUFFER];
    private Position position = Position.START;
    private Charset charset = UTF_8;

    /** The unread bytes are {@code buffer[from..filled)}; those before {@code scanned} hold no line end. */
    private int from;

    private int scanned;
    private int filled;

    /** The bytes of an overlong line that were already let go. */
    private long dropped;

    JsonLines(Set<String> unreadFields, Predicate<JsonNode> isWholeRecord) {
        this.parser = new LineParser(new PrunedTrees(unreadFields), isWholeRecord);
    }

    @Override
    public Position position() {
        return position;
    }

    /** A last line without its end counts only if it is whole JSON. */
    @Override
    public void read(InputStream in, Position start, Listener listener) throws IOException {
        position = start;
        charset = Charset.forName(start.charset());
        if (start.offset() == 0) {
            skipByteOrderMark(in);
        }
        while (listener.wantsMore(position.offset())) {
            int end = findLineEnd();
            if (end >= 0) {
                deliver(end, true, listener);
            } else if (!fill(in)) {
                deliver(filled, false, listener);
                return;
            }
        }
    }

    private void skipByteOrderMark(InputStream in) throws IOException {
        filled = in.readNBytes(buffer, 0, 3);
        var decoding = Decoding.of(buffer, filled);
        charset = decoding.charset();
        from = decoding.markLength();
        scanned = from;
        position = new Position(from, 1, charset.name());
    }

    /** The index after the next line feed, or -1. Nothing else ends a line: U+2028 can stand in a message. */
    private int findLineEnd() {
        byte[] bytes = buffer;
        if (charset.equals(UTF_8)) {
            for (int at = scanned; at < filled; at++) {
                if (bytes[at] == '\n') {
                    return at + 1;
                }
            }
            scanned = filled;
            return -1;
        }
        int low = charset.equals(StandardCharsets.UTF_16LE) ? 0 : 1;
        for (; scanned + 1 < filled; scanned += 2) {
            if (bytes[scanned + low] == '\n' && bytes[scanned + 1 - low] == 0) {
                return scanned + 2;
            }
        }
        return -1;
    }

    private boolean fill(InputStream in) throws IOException {
        if (dropped > 0 || scanned - from >= LONGEST_RECORD) {
            dropped += scanned - from;
            from = scanned;
        }
        if (from > 0) {
            System.arraycopy(buffer, from, buffer, 0, filled - from);
            filled -= from;
            scanned -= from;
            from = 0;
        } else if (filled == buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.min(LONGEST_RECORD, buffer.length * 4));
        }
        // Larger reads would make the JDK allocate a native buffer of that size.
        int read = in.read(buffer, filled, Math.min(buffer.length - filled, 1 << 20));
        filled += Math.max(0, read);
        return read >= 0;
    }

    private void deliver(int end, boolean terminated, Listener listener) throws IOException {
        long line = position.line();
        if (dropped > 0) {
            if (!terminated) {
                return;
            }
            listener.problem(line, TOO_LONG);
        } else {
            LineParser.Parsed parsed = charset.equals(UTF_8)
                    ? parser.parse(buffer, from, end)
                    : parser.parseDecoded(buffer, from, end, charset);
            if (!terminated && parsed.broken()) {
                return;
            }
            for (LineParser.Found found : parsed.records()) {
                long start = position.offset() + found.from() - from;
                listener.record(
                        new JsonRecord(found.json(), line, start, buffer, found.from(), found.until() - found.from()));
            }
            if (parsed.problem() != null) {
                listener.problem(line, parsed.problem());
            }
        }
        position = new Position(
                position.offset() + dropped + end - from, terminated ? line + 1 : line, position.charset());
        dropped = 0;
        from = end;
        scanned = end;
    }
}
