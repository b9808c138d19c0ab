package dev.loci.ingest;

import dev.loci.clients.Clients;
import dev.loci.clients.Origin;
import dev.loci.clients.OriginalFile;
import dev.loci.disk.Parallel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds out whose files these are. */
final class Identification {
    private static final int FIRST_BYTES = 16;

    private final Clients clients;
    private final Report report;

    Identification(Clients clients, Report report) {
        this.clients = clients;
        this.report = report;
    }

    /**
     * The files that are a client's, by path.
     *
     * @param named a file that the user named, which is reported if it is no client's whatever it looks like
     */
    List<Candidate> of(List<Found> files, Predicate<Found> onlyGrew, @Nullable Path named, Progress progress)
            throws IOException {
        var candidates = Collections.synchronizedList(new ArrayList<Candidate>());
        var done = new AtomicInteger();
        Parallel.forEach(files, Parallel.processors(), found -> {
            identify(found.path(), found.path().equals(named))
                    .ifPresent(origin -> candidates.add(new Candidate(found, origin, onlyGrew.test(found))));
            progress.report("Looking at files", done.incrementAndGet(), files.size());
        });
        return candidates.stream()
                .sorted(Comparator.comparing(candidate -> candidate.found().path()))
                .toList();
    }

    private Optional<Origin> identify(Path file, boolean named) {
        if (!named && clients.all().stream().anyMatch(client -> client.isListing(file))) {
            return Optional.empty();
        }
        try {
            boolean expected = named || OriginalFile.name(file).endsWith(".jsonl");
            Optional<Origin> origin =
                    expected || startsLikeJson(file) ? clients.identify(file) : clients.identifyByPath(file);
            if (origin.isEmpty() && expected) {
                report.skipped(file);
            }
            return origin;
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            report.unread(file, e);
            return Optional.empty();
        }
    }

    /** Spares a large binary file the search for its first line. */
    private static boolean startsLikeJson(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(FIRST_BYTES), StandardCharsets.ISO_8859_1).contains("{");
        }
    }
}
