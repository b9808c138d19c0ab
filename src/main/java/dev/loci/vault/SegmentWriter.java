package dev.loci.vault;

import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts bytes into segments, and adds those that the vault lacks to a batch. */
record SegmentWriter(Vault vault, Publisher.Batch batch) {
    private static final int SMALLEST_BUFFER = 16 << 10;

    /** Segments of a very large file are made durable as they go, so that an interrupted import finds them again. */
    private static final int SEGMENTS_PER_COMMIT = 32;

    /** Transcripts compress about sixfold, and their index and pages need some room too. */
    private static final int ROOM_DIVISOR = 4;

    /** Stores the rest of the stream, cut at line ends. The first and last segments are small, since each sync compares them. */
    List<Segment> store(InputStream in, long expected) throws IOException {
        requireRoom(expected);
        List<Segment> stored = new ArrayList<>();
        byte[] buffer = new byte[Math.clamp(expected + 1, SMALLEST_BUFFER, Segment.LARGEST)];
        int filled = 0;
        while (true) {
            filled += in.readNBytes(buffer, filled, buffer.length - filled);
            if (filled == buffer.length && buffer.length < Segment.LARGEST) {
                buffer = Arrays.copyOf(buffer, Math.min(Segment.LARGEST, buffer.length * 8));
                continue;
            }
            if (filled <= 2 * Comparison.END_BYTES) {
                if (filled > 0) {
                    stored.add(storeSegment(buffer, filled));
                }
                return stored;
            }
            int cut = lineEndNear(
                    buffer, stored.isEmpty() ? Comparison.END_BYTES : filled - Comparison.END_BYTES, filled);
            stored.add(storeSegment(buffer, cut));
            System.arraycopy(buffer, cut, buffer, 0, filled - cut);
            filled -= cut;
            if (stored.size() % SEGMENTS_PER_COMMIT == 0) {
                batch.commit();
            }
        }
    }

    /** Stores a rewritten file, so that the next rewrite will find most of its segments there. */
    List<Segment> storeShared(InputStream in, long expected) throws IOException {
        requireRoom(expected);
        List<Segment> stored = new ArrayList<>();
        Chunks.cut(in, expected, (bytes, length) -> stored.add(storeSegment(bytes, length)));
        return stored;
    }

    private Segment storeSegment(byte[] bytes, int length) throws IOException {
        var segment = new Segment(length, Hashes.sha256(bytes, 0, length));
        storeUnlessSound(segment, bytes);
        return segment;
    }

    /** Whether it had to be written. */
    boolean storeUnlessSound(Segment segment, byte[] bytes) throws IOException {
        Path path = vault.segments().path(segment);
        if (Files.exists(path)) {
            try {
                vault.verify(segment);
                return false;
            } catch (DamagedSegment e) {
                vault.setAside(path);
            }
        }
        byte[] compressed = Segments.compress(bytes, segment.bytes());
        batch.add(path, out -> out.write(compressed));
        return true;
    }

    private void requireRoom(long bytes) throws IOException {
        if (bytes > Segment.LARGEST) {
            Path root = Files.createDirectories(vault.root());
            long free = Files.getFileStore(root).getUsableSpace();
            if (free < bytes / ROOM_DIVISOR) {
                throw new IOException("%s has %d MB free, and the next file needs about %d MB"
                        .formatted(root, free >> 20, (bytes / ROOM_DIVISOR) >> 20));
            }
        }
    }

    /** The place after the last line end before {@code wanted}, else after the first beyond it, else {@code length}. */
    private static int lineEndNear(byte[] bytes, int wanted, int length) {
        int before = wanted;
        while (before > 0 && bytes[before - 1] != '\n') {
            before--;
        }
        int beyond = wanted;
        while (before == 0 && beyond < length && bytes[beyond - 1] != '\n') {
            beyond++;
        }
        return before > 0 ? before : beyond;
    }
}
