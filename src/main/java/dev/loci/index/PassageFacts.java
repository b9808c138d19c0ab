package dev.loci.index;

import dev.loci.disk.CacheFile;

/** What the rows tell of each passage, by its document's number. */
final class PassageFacts {
    final int[] piece;
    final short[] length;
    final long[] key;

    /** By entry. */
    final int[] pieces;

    PassageFacts(int documents, int entries) {
        piece = new int[documents];
        length = new short[documents];
        key = new long[documents];
        pieces = new int[entries];
    }

    PassageFacts(CacheFile.In in) {
        piece = in.ints();
        length = in.shorts();
        key = in.longs();
        pieces = in.ints();
    }

    void save(CacheFile.Out out) {
        out.ints(piece);
        out.shorts(length);
        out.longs(key);
        out.ints(pieces);
    }

    void add(int document, int entry, Row row) {
        piece[document] = row.piece();
        length[document] = (short) row.length();
        key[document] = row.passageKey();
        pieces[entry]++;
    }
}
