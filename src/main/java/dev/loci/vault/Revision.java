package dev.loci.vault;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.List;

/**
 * One version of a file. Appending extends it; any other change starts the next one.
 *
 * @param path where the client keeps, or last kept, the file
 * @param modified the file's own time when it was first stored
 * @param altered a forgotten text or a withheld turn was overwritten in it, so it is no longer the original
 */
public record Revision(int number, String path, Instant modified, boolean altered, List<Segment> segments) {
    public Revision {
        requireNonNull(path, "a revision needs a path");
        requireNonNull(modified, "a revision needs a time");
        segments = List.copyOf(requireNonNull(segments, "a revision needs its segments"));
    }

    /** With segments in which texts may have been overwritten. */
    Revision overwritten(List<Segment> after) {
        return new Revision(number, path, modified, altered || !after.equals(segments), after);
    }

    public long bytes() {
        long bytes = 0;
        for (Segment segment : segments) {
            bytes += segment.bytes();
        }
        return bytes;
    }
}
