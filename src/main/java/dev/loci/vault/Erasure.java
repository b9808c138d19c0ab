package dev.loci.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Json;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.redact.Eraser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/**
 * Makes the vault agree with its tombstones. Running it again after a crash finishes the work.
 *
 * <p>New segments are published first, then the manifests that list them; only then are old manifests deleted, and last the
 * segments that no manifest lists. So at no moment does a manifest have a hole.
 */
final class Erasure {
    private final Vault vault;
    private final Segments segments;
    private final Publisher publisher;
    private final Tombstones tombstones;
    private final Eraser eraser;

    Erasure(Vault vault, Segments segments, Publisher publisher, Tombstones tombstones, Eraser eraser) {
        this.vault = vault;
        this.segments = segments;
        this.publisher = publisher;
        this.tombstones = tombstones;
        this.eraser = eraser;
    }

    void run() throws IOException {
        for (Shelf shelf : List.of(vault.shelf(), vault.bin())) {
            settle(shelf);
        }
        Set<String> listed = vault.shelf().segmentHashes();
        listed.addAll(vault.bin().segmentHashes());
        List<Path> doomed = new ArrayList<>(Folders.files(vault.root().resolve("damaged")));
        for (Path file : Folders.files(vault.root().resolve("segments"))) {
            if (!listed.contains(String.valueOf(file.getFileName()).replace(".zst", ""))) {
                doomed.add(file);
            }
        }
        Folders.files(vault.root()).stream().filter(Publisher::isTemporary).forEach(doomed::add);
        publisher.deleteAll(doomed);
    }

    private void settle(Shelf shelf) throws IOException {
        Set<Path> leaving = new ConcurrentSkipListSet<>();
        try (Publisher.Batch newSegments = publisher.batch();
                Publisher.Batch manifests = publisher.batch()) {
            Parallel.forEach(shelf.keys(), Parallel.processors(), key -> {
                Manifest before = shelf.sound(key).orElse(null);
                if (before == null) {
                    return;
                }
                Shelf place = placeOf(before).orElse(null);
                if (!shelf.equals(place)) {
                    leaving.add(shelf.file(key));
                }
                if (place != null) {
                    Manifest after = eraser.isEmpty() ? before : withoutTexts(before, newSegments);
                    if (!shelf.equals(place) || !after.equals(before)) {
                        byte[] json = Json.pretty(StoredManifest.of(after)).getBytes(UTF_8);
                        manifests.add(place.file(key), out -> out.write(json));
                    }
                }
            });
            newSegments.commit();
            manifests.commit();
        }
        publisher.deleteAll(leaving);
    }

    private Optional<Shelf> placeOf(Manifest manifest) {
        Optional<Tombstone> tombstone = tombstones.over(manifest.file());
        return tombstone.isEmpty()
                ? Optional.of(vault.shelf())
                : tombstone
                        .filter(found -> found.state() == Tombstone.State.BINNED)
                        .map(_ -> vault.bin());
    }

    private Manifest withoutTexts(Manifest manifest, Publisher.Batch batch) throws IOException {
        List<Revision> revisions = new ArrayList<>();
        for (Revision revision : manifest.revisions()) {
            List<Segment> after = new ArrayList<>();
            try {
                after.addAll(withoutTexts(revision.segments(), batch));
            } catch (DamagedSegment e) {
                // Damage in one place must not keep a secret in another.
                for (Segments.Run run : segments.runs(revision.segments())) {
                    after.addAll(run.sound() ? withoutTexts(run.segments(), batch) : run.segments());
                }
            }
            revisions.add(new Revision(
                    revision.number(),
                    revision.path(),
                    revision.modified(),
                    revision.altered() || !after.equals(revision.segments()),
                    after));
        }
        return new Manifest(
                manifest.file(),
                manifest.folder(),
                manifest.project(),
                manifest.title() == null ? null : eraser.erase(manifest.title()),
                revisions);
    }

    /** The segments are read as one stream, since a text can begin in one and end in the next. */
    private List<Segment> withoutTexts(List<Segment> run, Publisher.Batch batch) throws IOException {
        List<Segment> after = new ArrayList<>();
        try (InputStream in = eraser.erasing(segments.open(run, 0))) {
            for (Segment before : run) {
                byte[] bytes = in.readNBytes(before.bytes());
                var segment = Eraser.erasedIn(in) == 0 ? before : new Segment(bytes.length, Hashes.sha256(bytes));
                if (!segment.equals(before)) {
                    byte[] compressed = Segments.compress(bytes, bytes.length);
                    batch.add(segments.path(segment), out -> out.write(compressed));
                }
                after.add(segment);
            }
        }
        return after;
    }
}
