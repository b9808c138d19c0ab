package dev.loci.capture;

import dev.loci.clients.Bundle;
import dev.loci.clients.Clients;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.OriginalFile;
import dev.loci.disk.FileStamp;
import dev.loci.disk.Parallel;
import dev.loci.model.Progress;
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
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds out whose files these are. */
final class Identification {
    private static final int FIRST_BYTES = 16;
    private static final int LONGEST_AWAITED_LINE = 1 << 20;

    private final Clients clients;
    private final Report report;
    private final boolean looksAgain;
    private final Set<Bundle> opened = ConcurrentHashMap.newKeySet();

    private Identification(Clients clients, Report report, boolean looksAgain) {
        this.clients = clients;
        this.report = report;
        this.looksAgain = looksAgain;
    }

    static Identification forImport(Clients clients, Report report) {
        return new Identification(clients, report, false);
    }

    /** A sync comes back to a file when it changes, so it can wait for a transcript's first line. */
    static Identification forSync(Clients clients, Report report) {
        return new Identification(clients, report, true);
    }

    /**
     * The files that are a client's, by path.
     *
     * @param named a file that the user named, which is reported if it is no client's whatever it looks like
     */
    List<CandidateFile> of(
            List<FoundFile> files, Predicate<FoundFile> onlyGrew, @Nullable Path named, Progress progress)
            throws IOException {
        var candidates = Collections.synchronizedList(new ArrayList<CandidateFile>());
        var done = new AtomicInteger();
        Parallel.forEach(files, Parallel.processors(), found -> {
            candidates.addAll(in(found, onlyGrew.test(found), found.path().equals(named)));
            progress.report("Looking at files", done.incrementAndGet(), files.size());
        });
        return candidates.stream()
                .sorted(Comparator.comparing(candidate -> candidate.found().path()))
                .toList();
    }

    private List<CandidateFile> in(FoundFile found, boolean onlyGrew, boolean named) {
        Path file = found.path();
        if (!named && clients.all().stream().anyMatch(client -> client.isListing(file))) {
            return List.of();
        }
        try {
            Optional<Bundle> bundle = clients.bundle(file);
            if (bundle.isPresent()) {
                List<CandidateFile> extracts = opened.add(bundle.get()) ? in(bundle.get()) : List.of();
                if (extracts.isEmpty() && named) {
                    report.problem("%s holds no conversation in which something was asked.".formatted(file));
                }
                return extracts;
            }
            boolean expected = named || OriginalFile.name(file).endsWith(".jsonl");
            Optional<FileOrigin> recognised =
                    expected || startsLikeJson(file) ? clients.identify(file) : Optional.empty();
            if (recognised.isEmpty() && looksAgain && isInItsFirstLine(found)) {
                // Its path does not tell a subagent from a session, and a wrong guess would stay in the vault.
                return List.of();
            }
            Optional<FileOrigin> origin = recognised.or(() -> clients.identifyByPath(file));
            if (origin.isEmpty() && (expected || !looksAgain)) {
                report.skipped(file);
            }
            return origin.map(known -> new CandidateFile(found, known, onlyGrew, null)).stream()
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            report.unread(file, e);
            return List.of();
        }
    }

    private static List<CandidateFile> in(Bundle bundle) throws IOException {
        return bundle.extracts().stream()
                .map(extract -> {
                    long nanos =
                            TimeUnit.MILLISECONDS.toNanos(extract.modified().toEpochMilli());
                    var found = new FoundFile(bundle.path(), new FileStamp(extract.size(), nanos, 0));
                    return new CandidateFile(found, extract.origin(), false, extract.content());
                })
                .toList();
    }

    /** Judged by the size that the file was found with, since the line may have been ended after it was read. */
    private static boolean isInItsFirstLine(FoundFile found) throws IOException {
        long size = found.stamp().size();
        if (!found.path().toString().endsWith(".jsonl") || size > LONGEST_AWAITED_LINE) {
            return false;
        }
        try (InputStream in = Files.newInputStream(found.path())) {
            return !new String(in.readNBytes((int) size), StandardCharsets.ISO_8859_1).contains("\n");
        }
    }

    /** Spares a large binary file the search for its first line. */
    private static boolean startsLikeJson(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(FIRST_BYTES), StandardCharsets.ISO_8859_1).contains("{");
        }
    }
}
