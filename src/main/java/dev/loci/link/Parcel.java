package dev.loci.link;

import dev.loci.disk.Json;
import dev.loci.model.LociException;
import dev.loci.vault.Tombstones;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What one file in the place holds. In the file this comes first, as a line of JSON, and the pieces' bytes follow.
 *
 * @param computer its sender's name
 * @param forgetting stands for all that its sender had forgotten
 */
record Parcel(
        int format,
        String computer,
        Instant time,
        long forgetting,
        Tombstones.@Nullable Stored tombstones,
        List<Fact> facts,
        List<Piece> pieces) {
    static final int FORMAT = 1;

    /** A file that is still arriving, or damaged, or sealed under another key. */
    static final class Unreadable extends IOException {
        Unreadable(IOException cause) {
            super(cause);
        }
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(Json.MAPPER.writeValueAsBytes(this));
        out.write('\n');
    }

    /** An open parcel. */
    static final class Reader implements Closeable {
        private final InputStream in;

        Reader(Seal seal, Path folder, String name) throws Unreadable {
            try {
                in = new BufferedInputStream(seal.opening(folder.resolve(name), name));
            } catch (IOException e) {
                throw new Unreadable(e);
            }
        }

        Parcel contents() throws IOException {
            var line = new ByteArrayOutputStream();
            try {
                for (int next = in.read(); next != '\n'; next = in.read()) {
                    if (next < 0) {
                        throw new EOFException();
                    }
                    line.write(next);
                }
            } catch (IOException e) {
                throw new Unreadable(e);
            }
            JsonNode tree = Json.MAPPER.readTree(line.toByteArray());
            if (tree.path("format").asInt() > FORMAT) {
                throw LociException.failure(
                        "A later Loci has written to the linked place. Nothing was changed. Upgrade Loci on this computer.");
            }
            return Json.MAPPER.treeToValue(tree, Parcel.class);
        }

        /** The pieces are read in their order. */
        byte[] bytesOf(Piece piece) throws Unreadable {
            try {
                return IOUtils.readFully(in, (int) (piece.to() - piece.from()));
            } catch (IOException e) {
                throw new Unreadable(e);
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
