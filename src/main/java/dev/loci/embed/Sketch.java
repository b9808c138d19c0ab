package dev.loci.embed;

import java.util.List;

/** What is kept of a passage's vectors: one bit, the sign, per dimension. The whole text's come first, then each word's. */
public final class Sketch {
    /** Longs per vector. */
    final int width;

    final long[] signs;

    Sketch(int width, long[] signs) {
        this.width = width;
        this.signs = signs;
    }

    static Sketch of(List<float[]> vectors) {
        int width = Math.ceilDiv(vectors.getFirst().length, Long.SIZE);
        long[] signs = new long[width * vectors.size()];
        int offset = 0;
        for (float[] vector : vectors) {
            for (int at = 0; at < vector.length; at++) {
                if (vector[at] > 0) {
                    signs[offset + at / Long.SIZE] |= 1L << (at % Long.SIZE);
                }
            }
            offset += width;
        }
        return new Sketch(width, signs);
    }
}
