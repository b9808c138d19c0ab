package dev.loci.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * The one form of a cache: its origin, values that are read back in the order they were written, and a checksum. It is replaced
 * atomically. A file that is damaged or has another origin counts as missing, so its owner works it out again.
 *
 * @param origin the version of the values' layout, and whatever they were made from
 */
public record CacheFile(Path path, String origin) {
    /** Gives the values. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Out out) throws IOException;
    }

    /** Nothing if the file is missing, damaged or made from something else. */
    public Optional<In> read() {
        byte[] head = start().toByteArray();
        try (var stream = Files.newInputStream(path)) {
            if (!Arrays.equals(stream.readNBytes(head.length), head)) {
                return Optional.empty();
            }
            byte[] bytes = Files.readAllBytes(path);
            int end = bytes.length - Integer.BYTES;
            boolean sound = end >= head.length
                    && Arrays.equals(bytes, 0, head.length, head, 0, head.length)
                    && new In(bytes, end).integer() == checksum(bytes, end);
            return sound ? Optional.of(new In(bytes, head.length)) : Optional.empty();
        } catch (IOException missing) {
            return Optional.empty();
        }
    }

    /** Writes nothing if the file holds just that already. */
    public void write(Publisher publisher, Content content) throws IOException {
        Out out = start();
        content.writeTo(out);
        out.seal();
        byte[] bytes = out.toByteArray();
        if (path.toFile().length() != bytes.length || !Arrays.equals(Files.readAllBytes(path), bytes)) {
            publisher.withoutForcing().publish(path, bytes);
        }
    }

    /** For a cache that only saves time: on a full or read-only disk the next process is slower, and otherwise the same. */
    public void writeIfPossible(Publisher publisher, Content content) {
        try {
            write(publisher, content);
        } catch (IOException fullOrReadOnly) {
            // The answer is right without it.
        }
    }

    private Out start() {
        var out = new Out();
        out.text(origin);
        return out;
    }

    private static int checksum(byte[] bytes, int length) {
        var checksum = new CRC32();
        checksum.update(bytes, 0, length);
        return (int) checksum.getValue();
    }

    /** Little-endian, as nearly every processor is, so that arrays are copied without being turned round. */
    private static ByteBuffer around(byte[] bytes, int offset, int length) {
        return ByteBuffer.wrap(bytes, offset, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Takes the values. */
    public static final class Out extends ByteArrayOutputStream {
        public void integer(int value) {
            reserve(Integer.BYTES).putInt(value);
        }

        public void longInteger(long value) {
            reserve(Long.BYTES).putLong(value);
        }

        public void bytes(byte[] values) {
            array(values.length).put(values);
        }

        public void shorts(short[] values) {
            array(values.length * Short.BYTES).asShortBuffer().put(values);
        }

        public void ints(int[] values) {
            array(values.length * Integer.BYTES).asIntBuffer().put(values);
        }

        public void floats(float[] values) {
            array(values.length * Float.BYTES).asFloatBuffer().put(values);
        }

        public void longs(long[] values) {
            array(values.length * Long.BYTES).asLongBuffer().put(values);
        }

        public void bits(BitSet values) {
            longs(values.toLongArray());
        }

        public void text(String value) {
            bytes(value.getBytes(UTF_8));
        }

        public void texts(List<String> values) {
            integer(values.size());
            values.forEach(this::text);
        }

        private void seal() {
            integer(checksum(buf, count));
        }

        private ByteBuffer array(int length) {
            integer(length);
            return reserve(length);
        }

        private ByteBuffer reserve(int length) {
            if (buf.length - count < length) {
                buf = Arrays.copyOf(buf, count + length + count / 2);
            }
            count += length;
            return around(buf, count - length, length);
        }
    }

    /** Gives the values back. It is for one thread. */
    public static final class In {
        private final byte[] all;
        private int position;

        private In(byte[] all, int position) {
            this.all = all;
            this.position = position;
        }

        /** A ByteBuffer takes several times as long until it is fully compiled, which in one command it never is. */
        public int integer() {
            int at = position;
            position = at + Integer.BYTES;
            return (all[at] & 0xFF) | (all[at + 1] & 0xFF) << 8 | (all[at + 2] & 0xFF) << 16 | all[at + 3] << 24;
        }

        public long longInteger() {
            return Integer.toUnsignedLong(integer()) | (long) integer() << Integer.SIZE;
        }

        public byte[] bytes() {
            int length = skipArray();
            return Arrays.copyOfRange(all, position - length, position);
        }

        public short[] shorts() {
            ByteBuffer stored = array();
            short[] values = new short[stored.remaining() / Short.BYTES];
            stored.asShortBuffer().get(values);
            return values;
        }

        public int[] ints() {
            ByteBuffer stored = array();
            int[] values = new int[stored.remaining() / Integer.BYTES];
            stored.asIntBuffer().get(values);
            return values;
        }

        public float[] floats() {
            ByteBuffer stored = array();
            float[] values = new float[stored.remaining() / Float.BYTES];
            stored.asFloatBuffer().get(values);
            return values;
        }

        public long[] longs() {
            ByteBuffer stored = array();
            long[] values = new long[stored.remaining() / Long.BYTES];
            stored.asLongBuffer().get(values);
            return values;
        }

        public BitSet bits() {
            return BitSet.valueOf(longs());
        }

        public String text() {
            int length = skipArray();
            return new String(all, position - length, length, UTF_8);
        }

        public List<String> texts() {
            List<String> values = new ArrayList<>();
            for (int left = integer(); left > 0; left--) {
                values.add(text());
            }
            return values;
        }

        /** Passes over that many arrays or texts, and gives a reader that stands before them. */
        public In skip(int arrays) {
            var before = new In(all, position);
            for (int left = arrays; left > 0; left--) {
                skipArray();
            }
            return before;
        }

        private int skipArray() {
            int length = integer();
            position += length;
            return length;
        }

        private ByteBuffer array() {
            int length = skipArray();
            return around(all, position - length, length);
        }
    }
}
