package dev.loci.embed;

import dev.loci.disk.Lock;
import dev.loci.disk.OwnerOnly;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongPredicate;
import java.util.zip.CRC32C;

/**
 * One model's sketches, by the key of their text. Threads and processes may share it.
 *
 * <p>Both files only grow. Sketches reach the disk before the catalog entries that list them, so a crash leaves at worst
 * unlisted bytes, or half an entry, which the next writer overwrites. A sketch that fails its checksum counts as absent,
 * and so is made again.
 */
public final class VectorStore {
    /** A random number that tells this catalog from one that took its place, then the vectors' width in longs. */
    private static final int HEADER_BYTES = 2 * Long.BYTES;

    private static final int LARGEST_WIDTH = 256;

    private final Path folder;
    private final Path catalogFile;
    private final Path sketchFile;
    private SketchList catalog = new SketchList(0);
    private long identity;

    /** Holds nothing until the first {@link #refresh}. */
    public VectorStore(Path folder) {
        this.folder = folder;
        this.catalogFile = folder.resolve("catalog");
        this.sketchFile = folder.resolve("sketches");
    }

    /** Catches up with what others have added, or with the folder's deletion. */
    synchronized void refresh() throws IOException {
        if (!Files.isRegularFile(catalogFile) || !Files.isRegularFile(sketchFile)) {
            catalog = new SketchList(0);
            return;
        }
        try (var in = new RandomAccessFile(catalogFile.toFile(), "r")) {
            long length = in.length();
            long found = length < HEADER_BYTES ? 0 : in.readLong();
            long width = length < HEADER_BYTES ? 0 : in.readLong();
            if (width <= 0 || width > LARGEST_WIDTH) {
                catalog = new SketchList(0);
                return;
            }
            if (found != identity || width != catalog.width || length < catalogEnd()) {
                identity = found;
                catalog = new SketchList((int) width);
            }
            long unread = length - catalogEnd();
            byte[] entries = new byte[Math.toIntExact(unread - unread % catalog.entryBytes())];
            in.seek(catalogEnd());
            in.readFully(entries);
            catalog.append(entries);
        }
    }

    private long catalogEnd() {
        return HEADER_BYTES + (long) catalog.size() * catalog.entryBytes();
    }

    synchronized boolean isEmpty() {
        return catalog.size() == 0;
    }

    public synchronized boolean contains(long key) {
        return catalog.find(key) != SketchList.ABSENT;
    }

    /** How alike the question and each text are as wholes; NaN for a text that has no sketch. */
    public synchronized float[] gists(Probe probe, long[] keys) {
        float[] gists = new float[keys.length];
        for (int at = 0; at < keys.length; at++) {
            int entry = catalog.find(keys[at]);
            gists[at] = entry == SketchList.ABSENT ? Float.NaN : catalog.gist(entry, probe);
        }
        return gists;
    }

    /** The sketches of those keys that have one. */
    public synchronized Map<Long, Sketch> read(long... keys) throws IOException {
        var sketches = new HashMap<Long, Sketch>();
        if (isEmpty()) {
            return sketches;
        }
        try (var in = new RandomAccessFile(sketchFile.toFile(), "r")) {
            long length = in.length();
            for (long key : keys) {
                int entry = catalog.find(key);
                if (entry == SketchList.ABSENT || sketches.containsKey(key)) {
                    continue;
                }
                byte[] bytes = new byte[storedBytes(entry, length)];
                if (bytes.length > 0) {
                    in.seek(catalog.offset(entry));
                    in.readFully(bytes);
                }
                if (bytes.length > 0 && checksum(bytes) == catalog.checksum(entry)) {
                    long[] signs = new long[catalog.longs(entry)];
                    ByteBuffer.wrap(bytes).asLongBuffer().get(signs);
                    sketches.put(key, new Sketch(catalog.width, signs));
                } else {
                    catalog.drop(entry);
                }
            }
        }
        return sketches;
    }

    /** Zero if the entry points outside the file. */
    private int storedBytes(int entry, long fileLength) {
        long bytes = (long) catalog.longs(entry) * Long.BYTES;
        long offset = catalog.offset(entry);
        return bytes > 0 && bytes == (int) bytes && offset >= 0 && offset <= fileLength - bytes ? (int) bytes : 0;
    }

    /** When this returns, the sketches survive a crash of the process. Searches do not wait for the disk. */
    public void add(Map<Long, Sketch> sketches) throws IOException {
        if (sketches.isEmpty()) {
            return;
        }
        int width = sketches.values().iterator().next().width;
        OwnerOnly.createFolder(folder);
        try (var _ = Lock.acquire(folder.resolve("lock"))) {
            long end = prepareToAppend(width);
            var entries = ByteBuffer.allocate(sketches.size() * new SketchList(width).entryBytes());
            try (var out = new RandomAccessFile(sketchFile.toFile(), "rw")) {
                out.seek(out.length());
                for (var keyed : sketches.entrySet()) {
                    var bytes = ByteBuffer.allocate(keyed.getValue().signs.length * Long.BYTES);
                    bytes.asLongBuffer().put(keyed.getValue().signs);
                    SketchList.write(
                            entries, keyed.getKey(), out.getFilePointer(), checksum(bytes.array()), keyed.getValue());
                    out.write(bytes.array());
                }
                out.getFD().sync();
            }
            try (var out = new RandomAccessFile(catalogFile.toFile(), "rw")) {
                out.seek(end);
                out.write(entries.array());
            }
            refresh();
        }
    }

    /** Starts the files afresh unless they hold vectors of this width. Gives the place of the next entry. */
    private synchronized long prepareToAppend(int width) throws IOException {
        refresh();
        if (catalog.width != width) {
            var header = ByteBuffer.allocate(HEADER_BYTES)
                    .putLong(ThreadLocalRandom.current().nextLong())
                    .putLong(width);
            Files.write(catalogFile, header.array());
            Files.write(sketchFile, new byte[0]);
            refresh();
        }
        return catalogEnd();
    }

    /** Overwrites every other sketch with zeros: a sketch says enough about its words that forgetting must reach it. */
    public void retain(LongPredicate wanted) throws IOException {
        if (!Files.isRegularFile(catalogFile)) {
            return;
        }
        try (var _ = Lock.acquire(folder.resolve("lock"))) {
            erase(wanted.negate());
        }
    }

    private synchronized void erase(LongPredicate unwanted) throws IOException {
        catalog = new SketchList(0);
        refresh();
        try (var sketches = new RandomAccessFile(sketchFile.toFile(), "rw");
                var entries = new RandomAccessFile(catalogFile.toFile(), "rw")) {
            byte[] blank = new byte[catalog.entryBytes()];
            for (int entry = 0; entry < catalog.size(); entry++) {
                int bytes = storedBytes(entry, sketches.length());
                if (bytes > 0 && unwanted.test(catalog.key(entry))) {
                    sketches.seek(catalog.offset(entry));
                    sketches.write(new byte[bytes]);
                    entries.seek(HEADER_BYTES + (long) entry * blank.length);
                    entries.write(blank);
                }
            }
            // A new identity makes other processes read the catalog again.
            entries.seek(0);
            entries.writeLong(ThreadLocalRandom.current().nextLong());
            sketches.getFD().sync();
            entries.getFD().sync();
        }
        refresh();
    }

    private static int checksum(byte[] bytes) {
        var crc = new CRC32C();
        crc.update(bytes);
        return (int) crc.getValue();
    }
}
