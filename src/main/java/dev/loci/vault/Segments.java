package dev.loci.vault;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folder of segments. Each is named after the hash of its content, so no content is stored twice. */
final class Segments {
    private static final int COMPRESSION_LEVEL = 3;

    private final Path folder;

    Segments(Path folder) {
        this.folder = folder;
    }

    Path path(Segment segment) {
        return folder.resolve(segment.sha256().substring(0, 2)).resolve(segment.sha256() + ".zst");
    }

    Set<String> hashes() throws IOException {
        Pattern segmentName = Pattern.compile("([0-9a-f]{64})\\.zst");
        Set<String> hashes = new HashSet<>();
        for (Path shelf : Folders.list(folder)) {
            for (Path file : Files.isDirectory(shelf) ? Folders.list(shelf) : List.<Path>of()) {
                Matcher name = segmentName.matcher(String.valueOf(file.getFileName()));
                if (name.matches()) {
                    hashes.add(name.group(1));
                }
            }
        }
        return hashes;
    }

    static byte[] compress(byte[] bytes, int length) {
        byte[] compressed = new byte[(int) Zstd.compressBound(length)];
        return Arrays.copyOf(compressed, (int)
                Zstd.compressByteArray(compressed, 0, compressed.length, bytes, 0, length, COMPRESSION_LEVEL));
    }

    /**
     * The segment's bytes.
     *
     * @throws DamagedSegment if they are not what its hash says
     */
    byte[] read(Segment segment) throws IOException {
        Path path = path(segment);
        byte[] compressed;
        try (InputStream in = Files.newInputStream(path)) {
            compressed = in.readNBytes((int) Zstd.compressBound(segment.bytes()) + 1);
        } catch (NoSuchFileException e) {
            throw new DamagedSegment(path, "is missing");
        }
        byte[] bytes = new byte[segment.bytes()];
        try {
            long length = Zstd.decompressByteArray(bytes, 0, bytes.length, compressed, 0, compressed.length);
            if (length == bytes.length && Hashes.sha256(bytes).equals(segment.sha256())) {
                return bytes;
            }
        } catch (ZstdException e) {
            throw new DamagedSegment(path, "cannot be decompressed");
        }
        throw new DamagedSegment(path, "no longer matches its checksum");
    }

    /** Neighbours that can all be read, or one that cannot. */
    record Run(List<Segment> segments, boolean sound) {}

    List<Run> runs(List<Segment> segments) throws IOException {
        List<Run> runs = new ArrayList<>();
        int start = 0;
        for (int at = 0; at < segments.size(); at++) {
            try {
                read(segments.get(at));
            } catch (DamagedSegment e) {
                runs.add(new Run(segments.subList(start, at), true));
                runs.add(new Run(List.of(segments.get(at)), false));
                start = at + 1;
            }
        }
        runs.add(new Run(segments.subList(start, segments.size()), true));
        return runs;
    }

    /** The segments' bytes from {@code offset} on. Each segment is verified before any of it is handed out. */
    InputStream open(List<Segment> segments, long offset) {
        return new InputStream() {
            private final Iterator<Segment> remaining = segments.iterator();
            private long toSkip = offset;
            private ByteBuffer current = ByteBuffer.allocate(0);

            @Override
            public int read() throws IOException {
                return advance() ? Byte.toUnsignedInt(current.get()) : -1;
            }

            @Override
            public int read(byte[] into, int at, int length) throws IOException {
                if (!advance()) {
                    return -1;
                }
                int count = Math.min(length, current.remaining());
                current.get(into, at, count);
                return count;
            }

            private boolean advance() throws IOException {
                while (!current.hasRemaining() && remaining.hasNext()) {
                    Segment next = remaining.next();
                    if (toSkip < next.bytes()) {
                        current = ByteBuffer.wrap(Segments.this.read(next)).position((int) toSkip);
                    }
                    toSkip = Math.max(0, toSkip - next.bytes());
                }
                return current.hasRemaining();
            }
        };
    }
}
