package dev.loci.vault;

import java.io.IOException;
import java.nio.file.Path;

/** A segment that is not what its manifest says. It was left as it is. */
public final class DamagedSegment extends IOException {
    DamagedSegment(Path segment, String how) {
        super(segment + " " + how);
    }
}
