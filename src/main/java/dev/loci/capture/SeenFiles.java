package dev.loci.capture;

import dev.loci.disk.CachedMap;
import dev.loci.disk.FileStamp;
import dev.loci.disk.Publisher;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The clients' files as the last sync left them, so that the next one reads only what changed, and a file that is no
 * transcript is not tried again until it does. It counts only for the generation of the vault that it was saved with.
 */
final class SeenFiles {
    private final CachedMap cache;
    private final Map<String, long[]> stamps;

    SeenFiles(CachedMap cache, String generation) {
        this.cache = cache;
        stamps = cache.state().equals(generation) ? cache.load() : new HashMap<>();
    }

    void save(Publisher publisher, String generation) throws IOException {
        cache.save(publisher, generation, stamps);
    }

    boolean isUnchanged(FoundFile found) {
        return found.stamp().equals(stamp(found.path().toString()));
    }

    boolean isUnchanged(CandidateFile candidate) {
        return candidate.found().stamp().equals(stamp(candidate.name()));
    }

    boolean onlyGrew(FoundFile found) {
        FileStamp before = stamp(found.path().toString());
        return before != null
                && before.identity() == found.stamp().identity()
                && before.size() < found.stamp().size();
    }

    /** When a file that has only grown since was last written, if the vault has just as many bytes as it had then. */
    Optional<Instant> storedWholeAt(CandidateFile candidate, long storedBytes) {
        return Optional.ofNullable(stamp(candidate.name()))
                .filter(before -> candidate.onlyGrew() && before.size() == storedBytes)
                .map(FileStamp::modified);
    }

    void add(CandidateFile candidate) {
        put(candidate.name(), candidate.found().stamp());
    }

    void add(FoundFile found) {
        put(found.path().toString(), found.stamp());
    }

    private void put(String name, FileStamp stamp) {
        stamps.put(name, new long[] {stamp.size(), stamp.modifiedNanos(), stamp.identity()});
    }

    private @Nullable FileStamp stamp(String name) {
        long[] stored = stamps.get(name);
        return stored == null ? null : new FileStamp(stored[0], stored[1], (int) stored[2]);
    }
}
