package dev.loci.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import com.google.crypto.tink.StreamingAead;
import com.google.crypto.tink.subtle.AesGcmHkdfStreaming;
import dev.loci.model.LociException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Encrypts a parcel under the link's key, bound to its name so that none can pass for another. */
final class Seal {
    private static final int KEY_BYTES = 32;
    private static final int SEGMENT_BYTES = 1 << 20;

    private final StreamingAead cipher;

    Seal(String key) {
        if (!key.matches("\\p{XDigit}{" + 2 * KEY_BYTES + "}")) {
            throw LociException.usage(
                    "That is not a key: a key has %d digits and letters from a to f. `loci link --show-key` prints it on a linked computer."
                            .formatted(2 * KEY_BYTES));
        }
        try {
            cipher = new AesGcmHkdfStreaming(HexFormat.of().parseHex(key), "HmacSha256", KEY_BYTES, SEGMENT_BYTES, 0);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime has AES-GCM", e);
        }
    }

    static String newKey() {
        byte[] key = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(key);
        return HexFormat.of().formatHex(key);
    }

    /** Closing the result ends the parcel, and leaves the file's stream open. */
    OutputStream closing(OutputStream file, String name) throws IOException {
        try {
            return new ZstdOutputStreamNoFinalizer(
                    cipher.newEncryptingStream(CloseShieldOutputStream.wrap(file), name.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    /** Reading fails rather than give a byte that was not sealed under this key and name. */
    InputStream opening(Path file, String name) throws IOException {
        try {
            return new ZstdInputStreamNoFinalizer(
                    cipher.newDecryptingStream(Files.newInputStream(file), name.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }
}
