package dev.loci.clients;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.text.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Steps through UTF-8 or UTF-16 without decoding it, counting bytes and lines, and keeps the bytes since a mark. */
public final class CodeUnits {
    private final InputStream in;
    private final byte[] buffer = new byte[32 << 10];
    private Charset charset;
    private int at;
    private int filled;
    private long offset;
    private long line;
    private byte[] kept = new byte[4 << 10];
    private long keptLength;

    /** {@code in} stands at {@code start}. A byte order mark is passed over. */
    public CodeUnits(InputStream in, Splitter.Position start) throws IOException {
        this.in = in;
        charset = Charset.forName(start.charset());
        offset = start.offset();
        line = start.line();
        if (offset == 0) {
            filled = in.readNBytes(buffer, 0, 3);
            var decoding = Decoding.of(buffer, filled);
            charset = decoding.charset();
            at = decoding.markLength();
            offset = at;
        }
    }

    /** The next unit, or -1 at the end. */
    public int next() throws IOException {
        int unit = nextByte();
        if (!charset.equals(UTF_8)) {
            int second = nextByte();
            unit = second < 0 ? -1 : charset.equals(UTF_16LE) ? second << 8 | unit : unit << 8 | second;
        }
        line += unit == '\n' ? 1 : 0;
        return unit;
    }

    /** Forgets the bytes kept so far. */
    public void mark() {
        keptLength = 0;
    }

    /** Holds the bytes since the mark, up to {@link #keptLength}. */
    public byte[] kept() {
        return kept;
    }

    public int keptLength() {
        return (int) Math.min(keptLength, Splitter.LONGEST_RECORD);
    }

    /** Whether more has passed since the mark than could be kept. */
    boolean overflowed() {
        return keptLength > Splitter.LONGEST_RECORD;
    }

    public Charset charset() {
        return charset;
    }

    public Splitter.Position position() {
        return new Splitter.Position(offset, line, charset.name());
    }

    private int nextByte() throws IOException {
        if (at == filled) {
            at = 0;
            filled = Math.max(0, in.read(buffer, 0, buffer.length));
            if (filled == 0) {
                return -1;
            }
        }
        if (keptLength < Splitter.LONGEST_RECORD) {
            if (keptLength == kept.length) {
                kept = Arrays.copyOf(kept, kept.length * 4);
            }
            kept[(int) keptLength] = buffer[at];
        }
        keptLength++;
        offset++;
        return Byte.toUnsignedInt(buffer[at++]);
    }
}
