package dev.loci.code;

import dev.loci.disk.Hashes;
import java.time.Instant;
import java.util.List;

/** A turn as a repository can judge it: its changes, with paths from the top of the work tree, and its commits. */
record Work(Instant time, List<CodeChange> changes, List<Turn.Made> commits) {
    /** What its state is cached under. */
    String key() {
        return Long.toHexString(Hashes.key(toString()));
    }
}
