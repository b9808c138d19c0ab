package dev.loci.capture;

import static java.util.Objects.requireNonNull;

import dev.loci.clients.Client;
import dev.loci.clients.Clients;
import dev.loci.clients.Reading;
import dev.loci.clients.Titles;
import dev.loci.disk.Parallel;
import dev.loci.index.Holdings;
import dev.loci.index.Index;
import dev.loci.index.IndexUpdate;
import dev.loci.index.Source;
import dev.loci.model.FileId;
import dev.loci.model.LociException;
import dev.loci.model.Progress;
import dev.loci.model.Summary;
import dev.loci.project.ProjectRegister;
import dev.loci.project.WorkFolder;
import dev.loci.redact.Redactor;
import dev.loci.vault.DamagedSegment;
import dev.loci.vault.Manifest;
import dev.loci.vault.Revision;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings the index up to date with the vault, reading only the bytes that it has not read before. */
final class Indexer {
    private static final int GROUP_FILES = 16_384;

    /** How much of one file is read between commits. */
    private static final long SLICE_BYTES = 256L << 20;

    /** Files above this are read one at a time, since each may hold a line of the greatest length. */
    private static final long LARGE_FILE = 16L << 20;

    /** A remnant is never continued. */
    private static final byte[] NO_READING = {};

    private final Vault vault;
    private final Index index;
    private final ProjectRegister register;
    private final Clients clients;
    private final Report report;
    private final Progress progress;
    private Set<Long> forgottenTurns = Set.of();
    private final Object largeFileTurn = new Object();
    private final Map<WorkFolder, Instant> firstSightings = new ConcurrentHashMap<>();

    Indexer(Vault vault, Index index, ProjectRegister register, Clients clients, Report report, Progress progress) {
        this.vault = vault;
        this.register = register;
        this.index = index;
        this.clients = clients;
        this.report = report;
        this.progress = progress;
    }

    /** Only opening a view shows damage, and that is left for afterwards, when one is needed anyway. */
    void catchUp(boolean afresh) throws IOException {
        try {
            update(afresh);
        } catch (IOException | RuntimeException e) {
            if (!index.isDamaged()) {
                throw e;
            }
        }
        if (index.isDamaged()) {
            update(true);
        }
    }

    private void update(boolean afresh) throws IOException {
        String generation = vault.generation();
        Map<String, Long> stamps = vault.manifestStamps();
        forgottenTurns = vault.tombstones().turns();
        try (IndexUpdate update = index.update(afresh)) {
            List<String> waiting;
            Runnable finished;
            try (Holdings held = update.holdings()) {
                Holdings.Arrears arrears = held.behind(stamps);
                for (Source source : arrears.gone()) {
                    update.remove(source);
                }
                var done = new AtomicInteger();
                finished = () -> progress.report(
                        "Indexing", done.incrementAndGet(), arrears.outdated().size());
                waiting = readGroup(arrears.outdated(), stamps, held, update, finished);
            }
            while (!waiting.isEmpty()) {
                commit(update, "");
                try (Holdings held = update.holdings()) {
                    waiting = readGroup(waiting, stamps, held, update, finished);
                }
            }
            commit(update, generation);
        }
    }

    /** Folders are named first, so that no session is ever seen in its namesake's project. The eldest keeps the plain name. */
    private void commit(IndexUpdate update, String generation) throws IOException {
        register.enter(firstSightings.entrySet().stream()
                .sorted(Map.Entry.<WorkFolder, Instant>comparingByValue()
                        .thenComparing(first -> first.getKey().folder()))
                .map(Map.Entry::getKey)
                .toList());
        update.commit(generation);
    }

    /** Reads as much as goes into one commit, and returns the keys that are left. */
    private List<String> readGroup(
            List<String> keys, Map<String, Long> stamps, Holdings held, IndexUpdate update, Runnable finished)
            throws IOException {
        List<String> group = keys.subList(0, Math.min(GROUP_FILES, keys.size()));
        Set<String> unfinished = ConcurrentHashMap.newKeySet();
        Parallel.forEach(group, Parallel.processors(), key -> {
            if (read(key, requireNonNull(stamps.get(key)), held, update)) {
                finished.run();
            } else {
                unfinished.add(key);
            }
        });
        return Stream.concat(unfinished.stream(), keys.stream().skip(group.size()))
                .toList();
    }

    /** Whether the file has been read as far as it can be. */
    private boolean read(String key, long stamp, Holdings held, IndexUpdate update) throws IOException {
        Manifest manifest;
        try {
            manifest = vault.manifest(key).orElse(null);
        } catch (LociException damage) {
            report.problem(damage.getMessage() + " Run `loci check`.");
            return true;
        }
        if (manifest == null) {
            return true;
        }
        Client client = clients.get(manifest.file().session().client());
        List<Revision> revisions = manifest.revisions();
        int firstWhole =
                manifest.file().transcript() && client.rewritesAtEveryTurn(manifest.file()) ? revisions.size() - 1 : 0;
        Map<Integer, Source> left = held.of(key).stream().collect(Collectors.toMap(Source::revision, source -> source));
        var remnants = new DroppedTurns(vault, client, manifest.file(), forgottenTurns);
        boolean finished = true;
        for (int at = revisions.size() - 1; at >= 0; at--) {
            Revision revision = revisions.get(at);
            var job = new Job(key, stamp, manifest, revision, left.remove(revision.number()));
            if (at >= firstWhole) {
                finished &= readWhole(job, client, held, update) != Outcome.MORE_TO_READ;
            } else {
                readRemnant(job, revisions.get(at + 1), remnants, update);
            }
        }
        for (Source gone : left.values()) {
            update.remove(gone);
        }
        return finished;
    }

    /** A revision to bring up to date, and what the index has of it. */
    private record Job(
            String key,
            long stamp,
            Manifest manifest,
            Revision revision,
            @Nullable Source before) {
        long sourceId() {
            return Source.id(key, revision.number());
        }

        Source source(long finishedStamp, long remnant, long read, Summary summary) {
            return new Source(
                    key,
                    revision.number(),
                    revision.equals(manifest.current()),
                    revision.altered(),
                    finishedStamp,
                    remnant,
                    manifest.file(),
                    revision.path(),
                    revision.bytes(),
                    read,
                    revision.modified(),
                    manifest.folder(),
                    manifest.project(),
                    // It was redacted when it was stored, by the rules of that day.
                    manifest.title() == null ? null : Titles.usable(Redactor.redact(manifest.title())),
                    summary);
        }
    }

    private Outcome readWhole(Job job, Client client, Holdings held, IndexUpdate update) throws IOException {
        Revision revision = job.revision();
        FileId file = job.manifest().file();
        Source before = job.before();
        // A manifest that was lost and made again can give a revision's number to other bytes.
        if (before != null
                && (before.remnant() != 0
                        || !revision.modified().equals(before.modified())
                        || revision.bytes() < before.bytes())) {
            update.remove(before);
            before = null;
        }
        Reading reading = before == null
                ? Reading.begin(client, file).begunAt(job.manifest().begun())
                : Reading.resume(client, file, held.reading(before));
        Outcome outcome = file.transcript()
                ? readSlice(reading.hiding(revision.altered(), forgottenTurns), job.sourceId(), revision, update)
                : Outcome.FINISHED;
        Summary summary = reading.summary();
        describe(revision, before == null ? Summary.EMPTY : before.summary(), summary);
        Source source = job.source(outcome == Outcome.FINISHED ? job.stamp() : 0, 0, reading.offset(), summary);
        update.put(source, reading.save());
        if (source.folder() != null) {
            var sighting =
                    new WorkFolder(source.folder(), source.project()).openingPullRequests(summary.pullRequests());
            firstSightings.merge(sighting, source.begun(), BinaryOperator.minBy(Comparator.naturalOrder()));
        }
        return outcome;
    }

    private void readRemnant(Job job, Revision next, DroppedTurns remnants, IndexUpdate update) throws IOException {
        long basis = DroppedTurns.basis(job.revision(), next);
        long bytes = job.revision().bytes();
        Source before = job.before();
        if (before != null && before.remnant() == basis && before.stamp() != 0) {
            Source described = job.source(before.stamp(), basis, bytes, before.summary());
            if (!described.equals(before)) {
                update.put(described, NO_READING);
            }
            return;
        }
        DroppedTurns.Remnant remnant;
        try {
            synchronized (Math.max(bytes, next.bytes()) > LARGE_FILE ? largeFileTurn : remnants) {
                remnant = remnants.of(job.revision(), next);
            }
        } catch (DamagedSegment e) {
            report.problem("%s, so an earlier version of %s may not be searched. Run `loci check`."
                    .formatted(e.getMessage(), job.revision().path()));
            // What the index has of it stays.
            update.put(job.source(0, basis, 0, before == null ? Summary.EMPTY : before.summary()), NO_READING);
            return;
        }
        if (before != null) {
            update.remove(before);
        }
        for (int number = 0; number < remnant.entries().size(); number++) {
            update.add(job.sourceId(), number, remnant.entries().get(number));
        }
        update.put(job.source(job.stamp(), basis, bytes, remnant.summary()), NO_READING);
    }

    private enum Outcome {
        FINISHED,
        MORE_TO_READ,
        DAMAGED
    }

    private Outcome readSlice(Reading reading, long sourceId, Revision revision, IndexUpdate update)
            throws IOException {
        long start = reading.offset();
        long size = revision.bytes();
        long limit = start + SLICE_BYTES;
        synchronized (size - start > LARGE_FILE ? largeFileTurn : reading) {
            try (InputStream in = vault.open(revision, start)) {
                reading.read(in, limit, revision.modified(), Redactor::redact, (number, entry) -> {
                    update.add(sourceId, number, entry);
                    if (size > SLICE_BYTES) {
                        progress.report("Indexing a large file", entry.span().end(), size);
                    }
                });
            } catch (DamagedSegment e) {
                report.problem("%s, so the rest of %s cannot be searched. Run `loci check`."
                        .formatted(e.getMessage(), revision.path()));
                return Outcome.DAMAGED;
            }
        }
        return reading.offset() >= limit && reading.offset() < size ? Outcome.MORE_TO_READ : Outcome.FINISHED;
    }

    private void describe(Revision revision, Summary before, Summary after) {
        report.read(after.messages() - before.messages(), after.badLines() - before.badLines());
        after.problems().stream()
                .skip(before.problems().size())
                .forEach(problem -> report.problem(revision.path() + ", " + problem + ". Its bytes are kept."));
        int untold =
                after.badLines() - Math.max(before.badLines(), after.problems().size());
        if (untold > 0) {
            report.problem("%s: %d more bad lines. Their bytes are kept.".formatted(revision.path(), untold));
        }
    }
}
