package dev.loci.redact;

/** Names the rules of redaction. What was derived under another name may show a secret, and must not be used. */
public final class RulesVersion {
    /**
     * A number to raise when the code finds secrets that it did not find before, then the tables' checksum, which a test keeps
     * true. It is written out because reading the tables would add a fifth to the time of a hook.
     */
    public static final String CURRENT = "1-55326138";

    private RulesVersion() {}
}
