package dev.loci.memory.mif;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/** Memory ids. MIF wants UUIDs; older files have slugs, which map to the same UUID as in MIF's own migration. */
public final class Ids {
    public static final String URN = "urn:mif:";

    private static final UUID SLUG_NAMESPACE = UUID.fromString("2d637db4-b33e-5a8f-9663-b8dff8cf358b");
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Ids() {}

    public static boolean isUuid(String text) {
        return text.length() == 36 && UUID_FORM.matcher(text).matches();
    }

    public static String withoutUrn(String reference) {
        return reference.startsWith(URN) ? reference.substring(URN.length()) : reference;
    }

    public static String of(String written) {
        String bare = withoutUrn(written);
        return isUuid(bare) ? bare.toLowerCase(Locale.ROOT) : named(bare);
    }

    /** A version 5 UUID. The JDK makes only version 3 from names. */
    public static String named(String name) {
        MessageDigest sha1 = sha1();
        sha1.update(ByteBuffer.allocate(16)
                .putLong(SLUG_NAMESPACE.getMostSignificantBits())
                .putLong(SLUG_NAMESPACE.getLeastSignificantBits())
                .array());
        ByteBuffer hash = ByteBuffer.wrap(sha1.digest(name.getBytes(UTF_8)));
        long high = (hash.getLong() & ~0xF000L) | 0x5000L;
        long low = (hash.getLong() & ~(3L << 62)) | (2L << 62);
        return new UUID(high, low).toString();
    }

    public static MessageDigest sha1() {
        try {
            return MessageDigest.getInstance("SHA-1");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-1", e);
        }
    }

    /** The start of an id, as listings show it. */
    public static String brief(String id) {
        return id.substring(0, Math.min(8, id.length()));
    }
}
