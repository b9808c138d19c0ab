package dev.loci.clients;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A client's file, which Codex may have compressed. */
public final class OriginalFile {
    private static final String COMPRESSED = ".zst";

    /** The file's compression is cut off or damaged. The bytes read before it are good. */
    public static final class BrokenCompression extends IOException {
        BrokenCompression(IOException cause) {
            super("its compression is broken (" + cause.getMessage() + ")", cause);
        }
    }

    private OriginalFile() {}

    public static boolean isCompressed(Path file) {
        return file.toString().endsWith(".jsonl" + COMPRESSED);
    }

    /** The name that the file has when it is not compressed. */
    public static String name(Path file) {
        String name = String.valueOf(file.getFileName());
        return isCompressed(file) ? name.substring(0, name.length() - COMPRESSED.length()) : name;
    }

    /** The name without {@code .jsonl} and what follows it. */
    public static String stem(Path file) {
        String name = name(file);
        return name.indexOf('.') > 0 ? name.substring(0, name.indexOf('.')) : name;
    }

    /** The decompressed bytes. */
    public static InputStream open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        if (!isCompressed(file) || Files.size(file) == 0) {
            return in;
        }
        return new FilterInputStream(new ZstdInputStreamNoFinalizer(in)) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                try {
                    return super.read(bytes, offset, length);
                } catch (ZstdIOException e) {
                    throw new BrokenCompression(e);
                }
            }
        };
    }
}
