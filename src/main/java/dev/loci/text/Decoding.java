package dev.loci.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * How bytes become text: as their byte order mark says, and without one as UTF-8. Nothing is guessed.
 *
 * @param markLength the bytes that stand before the text
 */
public record Decoding(Charset charset, int markLength) {
    /** Of a file that begins with these bytes. */
    public static Decoding of(byte[] start, int length) {
        try {
            return of(marked(new ByteArrayInputStream(start, 0, length)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For text that is only looked at. Bad bytes become U+FFFD. */
    public static Reader reader(InputStream in) throws IOException {
        BOMInputStream unmarked = marked(in);
        return new InputStreamReader(unmarked, of(unmarked).charset);
    }

    /** For text that is only looked at. Bad bytes become U+FFFD. */
    public static String lenient(byte[] bytes) {
        Decoding decoding = of(bytes, bytes.length);
        return new String(bytes, decoding.markLength, bytes.length - decoding.markLength, decoding.charset);
    }

    /** For text that is kept or written back, which a lost letter would spoil. */
    public static String strict(byte[] bytes) throws Malformed {
        Decoding decoding = of(bytes, bytes.length);
        var encoded = ByteBuffer.wrap(bytes, decoding.markLength, bytes.length - decoding.markLength);
        try {
            return decoding.charset.newDecoder().decode(encoded).toString();
        } catch (CharacterCodingException e) {
            String before = new String(bytes, 0, encoded.position(), decoding.charset);
            throw new Malformed(
                    (int) (before + " ").lines().count(),
                    "this is not %s text; save it as UTF-8".formatted(decoding.charset.name()));
        }
    }

    private static Decoding of(BOMInputStream in) throws IOException {
        ByteOrderMark mark = in.getBOM();
        return mark == null
                ? new Decoding(UTF_8, 0)
                : new Decoding(Charset.forName(mark.getCharsetName()), mark.length());
    }

    private static BOMInputStream marked(InputStream in) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
    }
}
