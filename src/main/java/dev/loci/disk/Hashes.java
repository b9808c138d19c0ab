package dev.loci.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** SHA-256, and the short keys made from it. */
public final class Hashes {
    /** Finding a digest takes longer than hashing a short text. No lambda, since a hook would have to link it. */
    private static final ThreadLocal<@Nullable MessageDigest> SPARE = new ThreadLocal<>();

    private Hashes() {}

    private static MessageDigest spare() {
        MessageDigest digest = SPARE.get();
        if (digest == null) {
            digest = sha256();
            SPARE.set(digest);
        }
        digest.reset();
        return digest;
    }

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }

    public static String sha256(byte[] bytes, int offset, int length) {
        MessageDigest digest = spare();
        digest.update(bytes, offset, length);
        return HexFormat.of().formatHex(digest.digest());
    }

    public static String sha256(byte[] bytes) {
        return sha256(bytes, 0, bytes.length);
    }

    public static String sha256(String text) {
        return sha256(text.getBytes(UTF_8));
    }

    /** A 64-bit key for a sequence of texts. */
    public static long key(String... parts) {
        MessageDigest digest = spare();
        for (String part : parts) {
            digest.update(part.getBytes(UTF_8));
            digest.update((byte) 0);
        }
        return ByteBuffer.wrap(digest.digest()).getLong();
    }

    /** Sixteen digits for a unique name. They are no secret: a secure generator would slow every hook's start. */
    public static String randomHex() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }
}
