package dev.loci.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file's text with {@code \n} line ends and no byte-order mark.
 *
 * @param crlf whether it was saved with Windows line ends, which a rewrite keeps
 */
public record SavedText(String text, boolean crlf) {
    /** The limit for one memory, ontology or blackboard file. */
    public static final int MAX_BYTES = 4 << 20;

    public static SavedText read(Path file) throws IOException, Malformed {
        return decode(bytes(file, MAX_BYTES));
    }

    public static byte[] bytes(Path file, int limit) throws IOException, Malformed {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new Malformed(1, "this is not an ordinary file");
        }
        if (Files.size(file) > limit) {
            throw new Malformed(1, "the file is larger than the limit of %d MiB".formatted(limit >> 20));
        }
        return Files.readAllBytes(file);
    }

    public static SavedText decode(byte[] bytes) throws Malformed {
        String text = Decoding.strict(bytes);
        return new SavedText(withUnixLineEnds(text), text.contains("\r\n"));
    }

    /** For text that is only looked at, whatever is wrong with its bytes. */
    public static String glance(byte[] bytes) {
        return withUnixLineEnds(Decoding.lenient(bytes));
    }

    /** Empty for a file that cannot be read. */
    public static String glance(Path file) {
        try {
            return glance(bytes(file, MAX_BYTES));
        } catch (IOException | Malformed e) {
            return "";
        }
    }

    public static String withUnixLineEnds(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }

    public byte[] encode() {
        return (crlf ? text.replace("\n", "\r\n") : text).getBytes(UTF_8);
    }
}
