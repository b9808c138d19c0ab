package dev.loci.index;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The passages of a corpus that hold a term, and how often each does. */
public final class Occurrences {
    private final int timelineSize;
    private byte[] counts = new byte[0];
    private int[] passages = new int[16];
    private int size;

    Occurrences(int timelineSize) {
        this.timelineSize = timelineSize;
    }

    /** Of a passage that holds several forms of a word, the highest count is kept. */
    void add(int passage, int count) {
        if (count(passage) > 0) {
            counts[passage] = (byte) Math.clamp(count, counts[passage], Byte.MAX_VALUE);
            return;
        }
        if (size == 0) {
            counts = new byte[timelineSize];
        } else if (size == passages.length) {
            passages = Arrays.copyOf(passages, 2 * size);
        }
        passages[size++] = passage;
        counts[passage] = (byte) Math.min(count, Byte.MAX_VALUE);
    }

    /** How many passages hold the term. */
    public int size() {
        return size;
    }

    /** One of the passages that hold the term; they come in no particular order. */
    public int passage(int index) {
        return passages[index];
    }

    public int count(int passage) {
        return size == 0 ? 0 : counts[passage];
    }

    public IntStream passages() {
        return IntStream.range(0, size()).map(this::passage);
    }
}
