package dev.loci.model;

/**
 * The bytes of an original that back a quote.
 *
 * @param path where the client kept the file
 * @param start offset of the first byte in the decompressed original
 * @param end offset after the last byte
 * @param sha256 hash of those bytes
 */
public record Citation(String path, long start, long end, String sha256) {}
