package dev.loci.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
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

    public static SavedText decode(byte[] bytes) {
        String text = characters(bytes);
        String unmarked = text.startsWith("\uFEFF") ? text.substring(1) : text;
        return new SavedText(withUnixLineEnds(unmarked), text.contains("\r\n"));
    }

    public static String withUnixLineEnds(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }

    public byte[] encode() {
        return (crlf ? text.replace("\n", "\r\n") : text).getBytes(UTF_8);
    }

    private static String characters(byte[] bytes) {
        if (bytes.length >= 2) {
            boolean marked = (bytes[0] == -1 && bytes[1] == -2) || (bytes[0] == -2 && bytes[1] == -1);
            if (marked || (bytes[0] == 0 && bytes[1] != 0)) {
                return new String(bytes, StandardCharsets.UTF_16);
            }
            if (bytes[0] != 0 && bytes[1] == 0) {
                return new String(bytes, StandardCharsets.UTF_16LE);
            }
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            String lenient = new String(bytes, UTF_8);
            // Any intact multi-byte character shows that this is UTF-8 with a damaged spot, not a Windows "ANSI" file.
            boolean mostlyUtf8 = lenient.chars().anyMatch(c -> c > 0x7F && c != 0xFFFD);
            return mostlyUtf8 ? lenient : new String(bytes, Charset.forName("windows-1252"));
        }
    }
}
