package dev.loci.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.zip.CRC32;

/** Names the rules of redaction. What was derived under another name may show a secret, and must not be used. */
public final class RulesVersion {
    /** Raise it when the code finds secrets that it did not find before. A change to a table needs no such step. */
    private static final int REVISION = 1;

    public static final int CURRENT = checksum();

    private RulesVersion() {}

    private static int checksum() {
        var checksum = new CRC32();
        checksum.update(REVISION);
        for (Table table : Table.values()) {
            checksum.update(table.text().getBytes(UTF_8));
        }
        return (int) checksum.getValue();
    }
}
