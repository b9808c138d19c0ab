package dev.loci.redact;

import dev.loci.text.Decoding;

/** How a file's bytes make up code units. */
enum CodeUnitLayout {
    UTF_8(1, 0),
    UTF_16LE(2, 0),
    UTF_16BE(2, 1);

    final int width;
    private final int lowByte;

    CodeUnitLayout(int width, int lowByte) {
        this.width = width;
        this.lowByte = lowByte;
    }

    /** UTF-16 is known by its byte order mark, as it is when a transcript is read. */
    static CodeUnitLayout markedIn(byte[] start, int length) {
        return valueOf(Decoding.of(start, length).charset().name().replace('-', '_'));
    }

    int read(byte[] bytes, int at) {
        int low = bytes[at + lowByte] & 0xFF;
        return width == 1 ? low : (bytes[at + 1 - lowByte] & 0xFF) << 8 | low;
    }

    void fill(byte[] bytes, int from, int to, char ascii) {
        for (int at = from; at < to; at++) {
            bytes[at] = (byte) ((at - from) % width == lowByte ? ascii : 0);
        }
    }
}
