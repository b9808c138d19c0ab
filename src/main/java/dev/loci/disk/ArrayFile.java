package dev.loci.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/**
 * A cache of what one process worked out, so that the next need not: what it was made from, a run of arrays that are read back
 * in the order they were written, and a checksum.
 */
public final class ArrayFile {
    /** Writes the arrays. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Out out) throws IOException;
    }

    private ArrayFile() {}

    public static void write(Path file, byte[] origin, Content content) throws IOException {
        new Publisher().withoutForcing().publish(file, stream -> {
            var checked = new CheckedOutputStream(stream, new CRC32C());
            checked.write(origin);
            content.writeTo(new Out(checked));
            stream.write(around(new byte[Long.BYTES])
                    .putLong(checked.getChecksum().getValue())
                    .array());
        });
    }

    /** Nothing if the file is missing, damaged or made from something else. */
    public static Optional<In> read(Path file, byte[] origin) {
        try {
            try (var head = Files.newInputStream(file)) {
                if (!Arrays.equals(head.readNBytes(origin.length), origin)) {
                    return Optional.empty();
                }
            }
            byte[] bytes = Files.readAllBytes(file);
            int end = bytes.length - Long.BYTES;
            if (end < origin.length || !Arrays.equals(bytes, 0, origin.length, origin, 0, origin.length)) {
                return Optional.empty();
            }
            var checksum = new CRC32C();
            checksum.update(bytes, 0, end);
            ByteBuffer all = around(bytes);
            return all.getLong(end) == checksum.getValue()
                    ? Optional.of(new In(all.position(origin.length)))
                    : Optional.empty();
        } catch (IOException missing) {
            return Optional.empty();
        }
    }

    private static ByteBuffer around(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    public static final class Out {
        private final OutputStream stream;

        private Out(OutputStream stream) {
            this.stream = stream;
        }

        public void bytes(byte[] values) throws IOException {
            stream.write(around(new byte[Integer.BYTES]).putInt(values.length).array());
            stream.write(values);
        }

        public void shorts(short[] values) throws IOException {
            byte[] bytes = new byte[values.length * Short.BYTES];
            around(bytes).asShortBuffer().put(values);
            bytes(bytes);
        }

        public void ints(int[] values) throws IOException {
            byte[] bytes = new byte[values.length * Integer.BYTES];
            around(bytes).asIntBuffer().put(values);
            bytes(bytes);
        }

        public void longs(long[] values) throws IOException {
            byte[] bytes = new byte[values.length * Long.BYTES];
            around(bytes).asLongBuffer().put(values);
            bytes(bytes);
        }

        public void bits(BitSet values) throws IOException {
            longs(values.toLongArray());
        }

        public void texts(List<String> values) throws IOException {
            ints(new int[] {values.size()});
            for (String value : values) {
                bytes(value.getBytes(UTF_8));
            }
        }
    }

    public static final class In {
        private final ByteBuffer all;

        private In(ByteBuffer all) {
            this.all = all;
        }

        private ByteBuffer next() {
            int length = all.getInt();
            ByteBuffer next = all.slice(all.position(), length).order(ByteOrder.LITTLE_ENDIAN);
            all.position(all.position() + length);
            return next;
        }

        public byte[] bytes() {
            ByteBuffer stored = next();
            byte[] values = new byte[stored.remaining()];
            stored.get(values);
            return values;
        }

        public short[] shorts() {
            var stored = next().asShortBuffer();
            short[] values = new short[stored.remaining()];
            stored.get(values);
            return values;
        }

        public int[] ints() {
            var stored = next().asIntBuffer();
            int[] values = new int[stored.remaining()];
            stored.get(values);
            return values;
        }

        public long[] longs() {
            var stored = next().asLongBuffer();
            long[] values = new long[stored.remaining()];
            stored.get(values);
            return values;
        }

        public BitSet bits() {
            return BitSet.valueOf(longs());
        }

        public List<String> texts() {
            List<String> values = new ArrayList<>();
            for (int left = ints()[0]; left > 0; left--) {
                values.add(new String(bytes(), UTF_8));
            }
            return values;
        }
    }
}
