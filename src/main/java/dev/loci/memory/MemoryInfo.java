package dev.loci.memory;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A memory as front ends show it. Its JSON is a promise to scripts.
 *
 * @param project {@code org/*} for a whole organisation, and {@code *} for everywhere
 * @param length of its text, in characters
 * @param version changes with every edit
 */
public record MemoryInfo(
        String id,
        String title,
        Kind kind,
        String project,
        String room,
        List<String> tags,
        double strength,
        String path,
        Memory.Status status,
        MemoryType type,
        String namespace,
        String gist,
        int length,
        @Nullable Double confidence,
        Instant created,
        Instant modified,
        Instant recordedAt,
        Instant validFrom,
        @Nullable Instant validUntil,
        boolean local,
        boolean unreviewed,
        Backing backing,
        String version,
        @JsonProperty("short_id") String briefId) {

    public static MemoryInfo of(Memory memory, String project, Snapshot snapshot, Instant time, Path root) {
        Memory.Dates dates = memory.dates();
        return new MemoryInfo(
                memory.id(),
                memory.title(),
                memory.kind(),
                project,
                memory.room(),
                memory.tags(),
                Math.round(snapshot.strength(memory, time) * 10_000) / 10_000.0,
                root.resolve(memory.path()).toString(),
                snapshot.status(memory, time),
                memory.type(),
                memory.namespace(),
                memory.gist(),
                memory.length(),
                memory.confidence(),
                dates.created(),
                dates.modified(),
                dates.recorded(),
                dates.validFrom(),
                snapshot.end(memory).orElse(null),
                memory.is(Memory.Mark.LOCAL),
                memory.is(Memory.Mark.UNREVIEWED),
                memory.backing(),
                memory.version(),
                snapshot.shortId(memory.id()));
    }
}
