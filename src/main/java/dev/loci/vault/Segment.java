package dev.loci.vault;

import java.util.HexFormat;

/**
 * A run of an original's bytes, stored compressed under its hash.
 *
 * @param bytes the length before compression
 */
public record Segment(int bytes, String sha256) {
    static final int LARGEST = 4 << 20;

    public Segment {
        if (bytes <= 0 || bytes > LARGEST || sha256 == null || sha256.length() != 64 || !isHex(sha256)) {
            throw new IllegalArgumentException("a segment needs a length and a SHA-256");
        }
    }

    private static boolean isHex(String text) {
        return text.chars().allMatch(HexFormat::isHexDigit);
    }
}
