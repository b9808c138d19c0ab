package dev.loci.capture;

import dev.loci.clients.Bundle;
import dev.loci.clients.Clients;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.Reading;
import dev.loci.model.FileId;
import dev.loci.time.Times;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;

/** When a conversation was last written to. */
final class LastWritten {
    private static final long ENOUGH_BYTES = 1 << 20;

    private LastWritten() {}

    /** Archives and images can wipe a file's time. Then its first records tell, or else the day on which it came here. */
    static Instant of(CandidateFile candidate, Clients clients) {
        Instant modified = candidate.found().stamp().modified();
        if (Times.isPlausible(modified)) {
            return modified;
        }
        var times = new ArrayList<Instant>();
        Path path = candidate.found().path();
        FileId file = candidate.origin().file();
        Bundle.Content extract = candidate.extract();
        try (InputStream in = extract == null ? OriginalFile.open(path) : extract.open()) {
            times.add(Files.readAttributes(path, BasicFileAttributes.class)
                    .creationTime()
                    .toInstant());
            Reading.begin(clients.get(file.session().client()), file)
                    .read(in, ENOUGH_BYTES, modified, text -> text, (_, entry) -> times.add(entry.time()));
        } catch (IOException e) {
            // The import meets this too, and reports it.
        }
        return times.reversed().stream().filter(Times::isPlausible).findFirst().orElseGet(Instant::now);
    }
}
