package dev.loci.capture;

import dev.loci.disk.FileStamp;
import dev.loci.disk.Publisher;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The clients' files as the last sync left them, so that the next one reads only what changed, and a file that is no
 * transcript is not tried again until it does. It counts only for the generation of the vault that it was saved with.
 */
final class SeenFiles {
    private final Map<String, FileStamp> stamps;

    private SeenFiles(Map<String, FileStamp> stamps) {
        this.stamps = stamps;
    }

    static SeenFiles load(Path file, String generation) {
        Map<String, FileStamp> stamps = new HashMap<>();
        try (var in = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(file)))) {
            for (int left = in.readUTF().equals(generation) ? in.readInt() : 0; left > 0; left--) {
                stamps.put(in.readUTF(), new FileStamp(in.readLong(), in.readLong(), in.readInt()));
            }
        } catch (IOException missingOrTorn) {
            stamps.clear();
        }
        return new SeenFiles(stamps);
    }

    void save(Publisher publisher, Path file, String generation) throws IOException {
        publisher.withoutForcing().publish(file, bytes -> {
            var out = new DataOutputStream(bytes);
            out.writeUTF(generation);
            out.writeInt(stamps.size());
            for (var stamp : stamps.entrySet()) {
                out.writeUTF(stamp.getKey());
                out.writeLong(stamp.getValue().size());
                out.writeLong(stamp.getValue().modifiedNanos());
                out.writeInt(stamp.getValue().identity());
            }
        });
    }

    boolean isUnchanged(FoundFile found) {
        return found.stamp().equals(stamps.get(found.path().toString()));
    }

    boolean isUnchanged(CandidateFile candidate) {
        return candidate.found().stamp().equals(stamps.get(candidate.name()));
    }

    void add(CandidateFile candidate) {
        stamps.put(candidate.name(), candidate.found().stamp());
    }

    boolean onlyGrew(FoundFile found) {
        FileStamp before = stamps.get(found.path().toString());
        return before != null
                && before.identity() == found.stamp().identity()
                && before.size() < found.stamp().size();
    }

    /** When a file that has only grown since was last written, if the vault has just as many bytes as it had then. */
    Optional<Instant> storedWholeAt(CandidateFile candidate, long storedBytes) {
        return Optional.ofNullable(stamps.get(candidate.name()))
                .filter(before -> candidate.onlyGrew() && before.size() == storedBytes)
                .map(FileStamp::modified);
    }

    void add(FoundFile found) {
        stamps.put(found.path().toString(), found.stamp());
    }
}
