package dev.loci.link;

import dev.loci.disk.Hashes;
import dev.loci.memory.MemoryReader;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a memory's file, a review or a mute.
 *
 * @param key a hash of its kind and name, so that a deletion tells neither
 * @param clock by computer, the last of its changes that this version comes after
 * @param name with {@code content}, null if it was deleted
 */
@SuppressWarnings("ArrayRecordComponent") // Facts are compared by their versions.
record Fact(
        Kind kind,
        String key,
        Map<String, Long> clock,
        Instant time,
        @Nullable String name,
        byte @Nullable [] content) {
    enum Kind {
        MEMORY,
        REVIEW,
        MUTE;

        String keyOf(String name) {
            return Hashes.sha256(this + "/" + name);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Empty for a deletion. */
    String version() {
        return content == null ? "" : MemoryReader.versionOf(content);
    }
}
