package dev.loci.link;

import dev.loci.disk.Hashes;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;

/** Hashes the beginnings of a revision, by which two computers know that their copies agree so far. */
final class Prefixes {
    private Prefixes() {}

    /** The SHA-256 of the first so many bytes, for each of those lengths, in one pass. */
    static NavigableMap<Long, String> of(Vault vault, Revision revision, SortedSet<Long> lengths) throws IOException {
        var hashes = new TreeMap<Long, String>();
        MessageDigest digest = Hashes.sha256();
        try (var in = new DigestInputStream(vault.open(revision, 0), digest)) {
            long read = 0;
            for (long length : lengths) {
                IOUtils.skipFully(in, length - read);
                read = length;
                hashes.put(length, HexFormat.of().formatHex(((MessageDigest) digest.clone()).digest()));
            }
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException("The runtime's SHA-256 can be cloned", e);
        }
        return hashes;
    }
}
