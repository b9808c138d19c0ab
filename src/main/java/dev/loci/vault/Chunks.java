package dev.loci.vault;

import java.io.IOException;
import java.io.InputStream;
import java.util.SplittableRandom;

/**
 * Cuts a rewritten file where its content says, not at fixed distances. An insertion then changes only the chunks that it
 * touches, and all others are segments that the vault has already.
 *
 * <p>A cut is made where the top bits of a rolling hash of the last 64 bytes are zero.
 */
final class Chunks {
    /** Another table would cut elsewhere, which costs room once but breaks nothing. */
    private static final long[] WEIGHTS = new SplittableRandom(1).longs(256).toArray();

    /** A document's start often holds the time of its last change, so the first chunk is a small one. */
    private static final int FIRST_BITS = 9;

    /** Is given each chunk, in a buffer that is then used again. */
    @FunctionalInterface
    interface Sink {
        void accept(byte[] bytes, int length) throws IOException;
    }

    private Chunks() {}

    static void cut(InputStream file, long expected, Sink sink) throws IOException {
        // Larger files get larger chunks, so that none becomes more than a few thousand segments.
        int usualBits = expected <= 16L << 20 ? 13 : expected <= 256L << 20 ? 17 : 20;
        byte[] chunk = new byte[Math.min(Segment.LARGEST, 8 << usualBits)];
        byte[] block = new byte[1 << 16];
        int bits = FIRST_BITS;
        int length = 0;
        long hash = 0;
        for (int read = file.read(block); read >= 0; read = file.read(block)) {
            for (int at = 0; at < read; at++) {
                chunk[length++] = block[at];
                hash = (hash << 1) + WEIGHTS[block[at] & 0xFF];
                if (length == chunk.length || (hash >>> (Long.SIZE - bits) == 0 && length >= 1 << (bits - 1))) {
                    sink.accept(chunk, length);
                    length = 0;
                    bits = usualBits;
                }
            }
        }
        if (length > 0) {
            sink.accept(chunk, length);
        }
    }
}
