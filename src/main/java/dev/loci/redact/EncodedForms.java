package dev.loci.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways of writing a text that {@link Letters} does not make equal. */
final class EncodedForms {
    /** What the usual encoders leave as it is, besides letters and digits. The first is RFC 3986's. */
    private static final List<String> UNENCODED = List.of(
            "-._~",
            "-._",
            "-._*",
            "-._~/",
            "-._~!*'()",
            "-._~!$&'()*+,;=",
            "-._~!$&'()*+,;=:/?@",
            "-._~!$&'()*+,;=:/?@#");

    private EncodedForms() {}

    static Stream<String> of(String text) {
        Stream<String> inAddresses = UNENCODED.stream()
                .map(kept -> percentEncoded(text, kept))
                .flatMap(encoded -> Stream.of(encoded, encoded.replace("%20", "+")));
        String strict = percentEncoded(text, UNENCODED.getFirst());
        return Stream.of(
                        Stream.of(text, text.replace("\n", "\r\n"), text.replace("'", "''")),
                        inAddresses,
                        Stream.of(percentEncoded(strict, UNENCODED.getFirst())),
                        IntStream.range(0, 3)
                                .mapToObj(offset -> inBase64(text, offset))
                                .flatMap(plain ->
                                        Stream.of(plain, plain.replace('+', '-').replace('/', '_'))))
                .flatMap(spellings -> spellings)
                .distinct();
    }

    private static String percentEncoded(String text, String kept) {
        var encoded = new StringBuilder();
        for (byte unit : text.getBytes(UTF_8)) {
            boolean plain = unit >= 0 && (Character.isLetterOrDigit(unit) || kept.indexOf(unit) >= 0);
            encoded.append(
                    plain ? Character.toString(unit) : "%" + HexFormat.of().toHexDigits(unit));
        }
        return encoded.toString();
    }

    /** The digits that the text alone decides, if it starts that many bytes into one of Base64's groups of three. */
    private static String inBase64(String text, int offset) {
        byte[] bytes = ("\0".repeat(offset) + text).getBytes(UTF_8);
        return Base64.getEncoder().encodeToString(bytes).substring(Math.ceilDiv(offset * 8, 6), bytes.length * 8 / 6);
    }
}
