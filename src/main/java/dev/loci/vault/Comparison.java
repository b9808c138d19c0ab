package dev.loci.vault;

import dev.loci.disk.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Set;

/** How an incoming file relates to a stored revision. */
enum Comparison {
    /** The file begins with the whole revision. */
    CONTAINS,
    /** The file is an earlier, shorter state of the revision. */
    IS_PREFIX,
    DIFFERS;

    /** Of a file that has only grown, the first segment and at least this much of the stored end are compared. */
    static final int END_BYTES = 512 << 10;

    /** Is given each stored segment that the file has too, with the file's bytes for it. */
    @FunctionalInterface
    interface Match {
        void accept(Segment segment, byte[] bytes) throws IOException;
    }

    /** Now and then all is compared, at most an eighth of growth apart, so that a change in the middle is noticed too. */
    static boolean endsWillDo(long stored, long grown) {
        long step = Math.max(1, Long.highestOneBit(stored) / 8);
        return grown > stored && grown / step == stored / step;
    }

    /** A segment at its place in a file. */
    record Placed(long offset, Segment segment) {}

    /**
     * After {@link #CONTAINS}, the stream stands at the first byte that the revision lacks.
     *
     * @param matched what the file is known to have from comparing it with other revisions; this adds to it
     */
    static Comparison of(
            InputStream file, Revision revision, boolean endsOnly, Set<Placed> matched, Segments store, Match onMatch)
            throws IOException {
        long left = revision.bytes();
        long offset = 0;
        long position = 0;
        for (Segment segment : revision.segments()) {
            left -= segment.bytes();
            var placed = new Placed(offset, segment);
            offset += segment.bytes();
            if ((endsOnly && placed.offset() > 0 && left >= END_BYTES) || matched.contains(placed)) {
                continue;
            }
            file.skipNBytes(placed.offset() - position);
            position = offset;
            byte[] bytes = new byte[segment.bytes()];
            int length = file.readNBytes(bytes, 0, bytes.length);
            if (length < bytes.length) {
                return startsWith(store, segment, bytes, length) ? IS_PREFIX : DIFFERS;
            }
            if (!Hashes.sha256(bytes).equals(segment.sha256())) {
                return DIFFERS;
            }
            matched.add(placed);
            onMatch.accept(segment, bytes);
        }
        file.skipNBytes(offset - position);
        return CONTAINS;
    }

    private static boolean startsWith(Segments store, Segment segment, byte[] bytes, int length) throws IOException {
        try {
            return length == 0 || Arrays.equals(store.read(segment), 0, length, bytes, 0, length);
        } catch (DamagedSegment e) {
            // Then the file holds bytes that the vault has lost, and is worth a revision of its own.
            return false;
        }
    }
}
