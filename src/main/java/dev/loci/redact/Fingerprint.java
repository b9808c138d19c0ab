package dev.loci.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Hashes;
import dev.loci.model.LociException;
import java.util.List;

/**
 * Enough to recognise a text, without the text.
 *
 * @param length how many {@link Letters} it has
 * @param filter part of their rolling hash, which tells where computing the SHA-256 is worth while
 */
public record Fingerprint(int length, int filter, String sha256) {
    static final int SHORTEST = 6;
    public static final int LONGEST = 20_000;

    private static final int LONGEST_SPELLING = 16 * LONGEST;
    static final long BASE = 0x9E3779B97F4A7C15L;

    public Fingerprint {
        if (length < 1 || length > LONGEST_SPELLING || sha256 == null) {
            throw new IllegalArgumentException("a text's fingerprint needs a length and a SHA-256");
        }
    }

    /** Of the text, and of its {@link EncodedForms}. */
    public static List<Fingerprint> ofSpellings(String text) {
        String plain = text.strip().replace("\r\n", "\n");
        String letters = letters(plain);
        if (letters.length() < SHORTEST || letters.length() > LONGEST) {
            throw LociException.usage(
                    "A text to forget has %d to %d characters, and this one has %d. Nothing was changed."
                            .formatted(SHORTEST, LONGEST, letters.length()));
        }
        if (letters.codePoints()
                .noneMatch(letter -> Character.isLetterOrDigit(letter) && letter != 'x' && letter != '1')) {
            throw LociException.usage(
                    "A text to forget needs a letter or digit other than X and 1, which overwrite it. Nothing was changed.");
        }
        return EncodedForms.of(plain).map(Fingerprint::of).distinct().toList();
    }

    public static Fingerprint of(String text) {
        String letters = letters(text);
        long hash = 0;
        for (int at = 0; at < letters.length(); at++) {
            hash = hash * BASE + letters.charAt(at);
        }
        return new Fingerprint(letters.length(), filterOf(hash), Hashes.sha256(letters));
    }

    static int filterOf(long hash) {
        return (int) ((hash * BASE) >>> 40);
    }

    private static String letters(String text) {
        var letters = new StringBuilder();
        var reader = new Letters((letter, _, _, _) -> letters.append(letter));
        byte[] bytes = text.getBytes(UTF_8);
        int at = 0;
        while (at < bytes.length) {
            at = reader.step(bytes, at, bytes.length, 0);
        }
        return letters.toString();
    }
}
