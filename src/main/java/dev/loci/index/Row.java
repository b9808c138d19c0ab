package dev.loci.index;

import java.nio.ByteBuffer;
import org.apache.lucene.util.BytesRef;

/**
 * What is known of a passage without loading its entry.
 *
 * @param number its entry's number in its source
 * @param textKey the same for entries with the same text from the same speaker
 * @param piece which of its entry's passages it is, from 0
 * @param passageKey what its vectors are kept under; 0 for a tool call, which gets none
 * @param kind see {@link Kinds}
 */
record Row(
        long source,
        int number,
        long ordinal,
        long key,
        long textKey,
        long millis,
        int piece,
        int length,
        long passageKey,
        byte kind) {
    private static final int BYTES = 6 * Long.BYTES + 3 * Integer.BYTES + 1;

    BytesRef encode() {
        return new BytesRef(ByteBuffer.allocate(BYTES)
                .putLong(source)
                .putInt(number)
                .putLong(ordinal)
                .putLong(key)
                .putLong(textKey)
                .putLong(millis)
                .putInt(piece)
                .putInt(length)
                .putLong(passageKey)
                .put(kind)
                .array());
    }

    static Row decode(BytesRef bytes) {
        var in = ByteBuffer.wrap(bytes.bytes, bytes.offset, bytes.length);
        return new Row(
                in.getLong(),
                in.getInt(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getLong(),
                in.getInt(),
                in.getInt(),
                in.getLong(),
                in.get());
    }
}
