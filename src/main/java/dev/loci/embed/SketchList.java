package dev.loci.embed;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The list of stored sketches, as it lies in memory: entries of equal size, and a hash table to find them by key.
 *
 * <p>An entry is a run of longs: the key; the sketch's offset; its number of longs and its checksum; then a copy of its
 * first vector, so that a question can be compared with every passage without reading their sketches.
 */
final class SketchList {
    static final int ABSENT = -1;

    private static final int OFFSET = 1;
    private static final int SIZE_AND_CHECKSUM = 2;
    private static final int GIST = 3;

    final int width;

    private final int stride;
    private long[] entries = new long[0];
    private int size;

    /** One more than an entry's number, so that zero is a free slot. Keys are hashes already. */
    private int[] slots = new int[16];

    /** Each slot's key again: looking it up in the entries would miss the processor's cache at every step. */
    private long[] slotKeys = new long[slots.length];

    SketchList(int width) {
        this.width = width;
        this.stride = GIST + width;
    }

    int entryBytes() {
        return stride * Long.BYTES;
    }

    int size() {
        return size;
    }

    static void write(ByteBuffer out, long key, long offset, int checksum, Sketch sketch) {
        out.putLong(key).putLong(offset).putInt(sketch.signs.length).putInt(checksum);
        for (int at = 0; at < sketch.width; at++) {
            out.putLong(sketch.signs[at]);
        }
    }

    /** Takes in whole entries. A later entry replaces an earlier one with the same key. */
    void append(byte[] bytes) {
        int added = bytes.length / entryBytes();
        int first = size;
        size += added;
        if (entries.length < size * stride) {
            entries = Arrays.copyOf(entries, Math.max(size * stride, entries.length + entries.length / 4));
        }
        ByteBuffer.wrap(bytes).asLongBuffer().get(entries, first * stride, added * stride);
        if (slots.length < 2 * size) {
            slots = new int[Integer.highestOneBit(size) * 4];
            slotKeys = new long[slots.length];
            first = 0;
        }
        for (int entry = first; entry < size; entry++) {
            int slot = slotOf(key(entry));
            slots[slot] = entry + 1;
            slotKeys[slot] = key(entry);
        }
    }

    int find(long key) {
        int entry = slots[slotOf(key)] - 1;
        return entry == ABSENT || longs(entry) <= 0 ? ABSENT : entry;
    }

    private int slotOf(long key) {
        int slot = Long.hashCode(key) & (slots.length - 1);
        while (slots[slot] != 0 && slotKeys[slot] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    void drop(int entry) {
        entries[entry * stride + SIZE_AND_CHECKSUM] = 0;
    }

    long key(int entry) {
        return entries[entry * stride];
    }

    long offset(int entry) {
        return entries[entry * stride + OFFSET];
    }

    int longs(int entry) {
        return (int) (entries[entry * stride + SIZE_AND_CHECKSUM] >> Integer.SIZE);
    }

    int checksum(int entry) {
        return (int) entries[entry * stride + SIZE_AND_CHECKSUM];
    }

    float gist(int entry, Probe probe) {
        return probe.gist(entries, entry * stride + GIST);
    }
}
