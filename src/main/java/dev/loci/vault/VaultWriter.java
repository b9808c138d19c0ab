package dev.loci.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Json;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import dev.loci.model.Project;
import dev.loci.redact.Eraser;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds files to the vault. Threads may call {@link #keep} at once. Nothing shows until {@link #commit}; closing without it
 * leaves the vault as it was, but for spare segments.
 */
public final class VaultWriter implements Closeable {
    private final Vault vault;
    private final Segments segments;
    private final Eraser eraser;
    private final Publisher.Batch segmentBatch;
    private final SegmentWriter segmentWriter;
    private final Publisher.Batch manifestBatch;
    private final Map<String, Manifest> pending = new ConcurrentHashMap<>();
    private final Set<String> mended = ConcurrentHashMap.newKeySet();
    private final Map<String, Object> turns = new ConcurrentHashMap<>();

    /** Segments that end in the start of a forgotten text, and have been replaced. */
    private final Set<Segment> retired = ConcurrentHashMap.newKeySet();

    private final Publisher publisher;

    VaultWriter(Vault vault, Segments segments, Publisher publisher, Eraser eraser) {
        this.eraser = eraser;
        this.publisher = publisher;
        this.vault = vault;
        this.segments = segments;
        this.segmentBatch = publisher.batch();
        this.segmentWriter = new SegmentWriter(vault, segmentBatch);
        this.manifestBatch = publisher.batch();
    }

    public Kept keep(Incoming incoming) throws IOException {
        String key = Vault.key(incoming.file());
        synchronized (turns.computeIfAbsent(key, _ -> new Object())) {
            Manifest stored = stored(key);
            List<Revision> revisions = new ArrayList<>(stored == null ? List.of() : stored.revisions());
            Kept kept = merge(incoming, revisions);
            Manifest updated = describe(incoming, stored, revisions);
            // Publishing a mended file's manifest again tells the index to read what it could not.
            if (mended.remove(key) || !updated.equals(stored)) {
                pending.put(key, updated);
            }
            return kept;
        }
    }

    /** As {@link #mend}, but without a manifest it takes nothing. */
    public Kept mendKnown(Incoming incoming) throws IOException {
        boolean known = vault.shelf().sound(Vault.key(incoming.file())).isPresent();
        return known ? mend(incoming) : new Kept(Kept.Change.UNCHANGED, 0);
    }

    /** Takes from the file only what its stored copy has lost. Without a manifest to say what that is, it takes all. */
    public Kept mend(Incoming incoming) throws IOException {
        String key = Vault.key(incoming.file());
        synchronized (turns.computeIfAbsent(key, _ -> new Object())) {
            Manifest stored = stored(key);
            if (stored == null) {
                return keep(incoming);
            }
            Set<Comparison.Placed> matched = new HashSet<>();
            for (Revision revision : stored.revisions()) {
                try (InputStream in = eraser.erasing(incoming.content().open())) {
                    Comparison _ = Comparison.of(in, revision, false, matched, segments, (segment, bytes) -> {
                        if (segmentWriter.storeUnlessSound(segment, bytes)) {
                            pending.put(key, stored);
                        }
                    });
                }
            }
            return new Kept(Kept.Change.UNCHANGED, 0);
        }
    }

    /** Adds a revision that another computer has. In whatever order revisions come, the same one is current in the end. */
    public Kept adopt(Incoming theirs) throws IOException {
        String key = Vault.key(theirs.file());
        synchronized (turns.computeIfAbsent(key, _ -> new Object())) {
            Manifest ours = stored(key);
            List<Revision> revisions = new ArrayList<>(ours == null ? List.of() : ours.revisions());
            Kept kept = merge(theirs, revisions);
            settle(theirs, ours, revisions, kept.newBytes() > 0);
            return kept;
        }
    }

    private void settle(Incoming theirs, @Nullable Manifest ours, List<Revision> revisions, boolean gained) {
        Revision latest = Collections.max(
                revisions.reversed(), Comparator.comparing(Revision::modified).thenComparingLong(Revision::bytes));
        revisions.sort(Comparator.comparing(latest::equals));
        Manifest updated = describe(theirs, ours, revisions);
        String key = Vault.key(theirs.file());
        if (mended.remove(key) || ours == null || gained || !Objects.equals(updated.title(), ours.title())) {
            pending.put(key, updated);
        }
    }

    /**
     * Adds what another vault has of a file. Whichever vault's current revision is the later one is current afterwards.
     *
     * @throws DamagedSegment if the other vault's copy is damaged; then nothing of the file is added
     */
    Kept adopt(Manifest theirs, Vault from) throws IOException {
        String key = Vault.key(theirs.file());
        synchronized (turns.computeIfAbsent(key, _ -> new Object())) {
            Manifest ours = stored(key);
            List<Revision> revisions = new ArrayList<>(ours == null ? List.of() : ours.revisions());
            Set<Segment> checked = new HashSet<>();
            long bytes = 0;
            for (Revision revision : theirs.revisions()) {
                if (revisions.stream().anyMatch(known -> known.segments().equals(revision.segments()))) {
                    copy(revision, from, checked, key);
                } else if (ours == null && eraser.isEmpty()) {
                    copy(revision, from, checked, key);
                    revisions.add(revision);
                    bytes += revision.bytes();
                } else {
                    if (!revisions.equals(ours == null ? List.of() : ours.revisions())) {
                        // Comparing may read the segments of the revision that was added last.
                        segmentBatch.commit();
                    }
                    bytes += merge(Incoming.of(theirs, revision, from), revisions)
                            .newBytes();
                }
            }

            boolean rewritten =
                    ours != null && revisions.size() > ours.revisions().size();
            settle(Incoming.of(theirs, theirs.current(), from), ours, revisions, bytes > 0);
            return new Kept(
                    ours == null
                            ? Kept.Change.NEW
                            : rewritten ? Kept.Change.REWRITTEN : bytes > 0 ? Kept.Change.GROWN : Kept.Change.UNCHANGED,
                    bytes);
        }
    }

    /** Fetches the revision's segments that are missing or damaged here. */
    private void copy(Revision revision, Vault from, Set<Segment> checked, String key) throws IOException {
        for (Segment segment : revision.segments()) {
            if (checked.add(segment)) {
                try {
                    vault.verify(segment);
                } catch (DamagedSegment e) {
                    segmentWriter.storeUnlessSound(segment, from.segments().read(segment));
                    mended.add(key);
                }
            }
        }
    }

    /** Publishes the segments, and only then the manifests that list them. */
    public void commit() throws IOException {
        segmentBatch.commit();
        if (!pending.isEmpty()) {
            vault.beginChange();
            Parallel.forEach(
                    List.copyOf(pending.entrySet()),
                    Parallel.processors(),
                    manifest -> manifestBatch.add(
                            vault.manifestFile(manifest.getKey()),
                            out -> out.write(Json.pretty(StoredManifest.of(manifest.getValue()))
                                    .getBytes(UTF_8))));
            manifestBatch.commit();
            pending.clear();
        }
        turns.clear();
        if (!retired.isEmpty()) {
            Set<String> listed = vault.listedSegments();
            publisher.deleteAll(retired.stream()
                    .filter(segment -> !listed.contains(segment.sha256()))
                    .map(segments::path)
                    .toList());
            retired.clear();
        }
    }

    @Override
    public void close() throws IOException {
        try (manifestBatch) {
            segmentBatch.close();
        }
    }

    private @Nullable Manifest stored(String key) throws IOException {
        if (pending.containsKey(key)) {
            // Two copies of one file in one batch: comparing them may read the first one's segments.
            segmentBatch.commit();
            return pending.get(key);
        }
        try {
            return vault.manifest(key).orElse(null);
        } catch (LociException damaged) {
            vault.setAside(vault.manifestFile(key));
            return null;
        }
    }

    private Kept merge(Incoming incoming, List<Revision> revisions) throws IOException {
        String path = incoming.path().toString();
        Set<Comparison.Placed> matched = new HashSet<>();
        for (int at = revisions.size() - 1; at >= 0; at--) {
            Revision revision = revisions.get(at);
            boolean samePlace = revision.path().equals(path);
            boolean endsOnly = incoming.onlyGrew()
                    && samePlace
                    && at == revisions.size() - 1
                    && Comparison.endsWillDo(revision.bytes(), incoming.size());
            try (InputStream in = eraser.erasing(incoming.content().open())) {
                Comparison comparison = Comparison.of(in, revision, endsOnly, matched, segments, (segment, bytes) -> {
                    // While the client still has the bytes, a full comparison is the chance to mend our copy.
                    if (!incoming.onlyGrew() && segmentWriter.storeUnlessSound(segment, bytes)) {
                        mended.add(Vault.key(incoming.file()));
                    }
                });
                if (comparison == Comparison.IS_PREFIX) {
                    return new Kept(Kept.Change.UNCHANGED, 0);
                }
                if (comparison == Comparison.CONTAINS) {
                    return extend(incoming, in, revisions, at);
                }
            }
        }
        if (overwriteTornEnd(incoming, revisions)) {
            return merge(incoming, revisions);
        }
        try (InputStream in = eraser.erasing(incoming.content().open())) {
            int number = revisions.stream().mapToInt(Revision::number).max().orElse(0) + 1;
            // Most files are never rewritten, and a few large segments are quicker to store than many small ones.
            List<Segment> stored = revisions.isEmpty()
                    ? segmentWriter.store(in, incoming.size())
                    : segmentWriter.storeShared(in, incoming.size());
            var revision = new Revision(
                    number, path, incoming.modified(), incoming.altered() || Eraser.erasedIn(in) > 0, stored);
            Kept.Change change = revisions.isEmpty() ? Kept.Change.NEW : Kept.Change.REWRITTEN;
            place(revision, revisions);
            return new Kept(change, revision.bytes());
        }
    }

    /** Whether the current revision was caught in the middle of a forgotten text, which only the rest of the file can tell. */
    private boolean overwriteTornEnd(Incoming incoming, List<Revision> revisions) throws IOException {
        if (eraser.isEmpty() || revisions.isEmpty()) {
            return false;
        }
        Revision torn = revisions.getLast();
        List<Segment> after;
        try (InputStream sequel = incoming.content().open()) {
            sequel.skipNBytes(torn.bytes());
            after = new Overwriting(segments, segmentBatch).of(torn.segments(), sequel, eraser::erasing);
        } catch (EOFException | DamagedSegment shorterOrUnknown) {
            return false;
        }
        if (after.equals(torn.segments())) {
            return false;
        }
        segmentBatch.commit();
        retired.addAll(torn.segments());
        revisions.set(revisions.size() - 1, torn.overwritten(after));
        return true;
    }

    private Kept extend(Incoming incoming, InputStream rest, List<Revision> revisions, int at) throws IOException {
        Revision before = revisions.get(at);
        List<Segment> added = segmentWriter.store(rest, incoming.size() - before.bytes());
        // A second copy does not take over the path of a file that is still there.
        String path =
                !added.isEmpty() || !exists(before.path()) ? incoming.path().toString() : before.path();
        var after = new Revision(
                before.number(),
                path,
                before.modified(),
                before.altered() || incoming.altered() || Eraser.erasedIn(rest) > 0,
                Stream.concat(before.segments().stream(), added.stream()).toList());
        if (incoming.path().toString().equals(revisions.getLast().path())) {
            revisions.remove(at);
            revisions.add(after);
        } else {
            revisions.set(at, after);
        }
        return new Kept(added.isEmpty() ? Kept.Change.UNCHANGED : Kept.Change.GROWN, after.bytes() - before.bytes());
    }

    /** A differing copy from elsewhere that is older, such as a backup, does not become the current revision. */
    private static void place(Revision revision, List<Revision> revisions) {
        boolean olderCopy = !revisions.isEmpty()
                && !revisions.getLast().path().equals(revision.path())
                && revision.modified().isBefore(revisions.getLast().modified());
        revisions.add(olderCopy ? revisions.size() - 1 : revisions.size(), revision);
    }

    /** What was resolved at the first capture stays, unless there is now something surer. */
    private Manifest describe(Incoming incoming, @Nullable Manifest stored, List<Revision> revisions) {
        String title = incoming.title() == null ? null : eraser.erase(incoming.title());
        if (stored == null) {
            return new Manifest(
                    incoming.file(), incoming.folder(), incoming.project(), title, incoming.begun(), revisions);
        }
        boolean surer = stored.folder() == null
                || incoming.project().basis().compareTo(stored.project().basis()) > 0;
        return new Manifest(
                stored.file(),
                stored.folder() == null ? incoming.folder() : stored.folder(),
                surer && !incoming.project().equals(Project.UNKNOWN) ? incoming.project() : stored.project(),
                title == null ? stored.title() : title,
                stored.begun() == null ? incoming.begun() : stored.begun(),
                revisions);
    }

    private static boolean exists(String path) {
        try {
            return Files.exists(Path.of(path));
        } catch (InvalidPathException e) {
            return false;
        }
    }
}
