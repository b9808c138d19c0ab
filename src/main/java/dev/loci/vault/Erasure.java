package dev.loci.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.home.HomeFile;
import dev.loci.redact.Eraser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.UnaryOperator;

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
    private final Vault.Overwriter turns;

    Erasure(
            Vault vault,
            Segments segments,
            Publisher publisher,
            Tombstones tombstones,
            Eraser eraser,
            Vault.Overwriter turns) {
        this.turns = turns;
        this.vault = vault;
        this.segments = segments;
        this.publisher = publisher;
        this.tombstones = tombstones;
        this.eraser = eraser;
    }

    void run() throws IOException {
        for (ManifestFolder shelf : List.of(vault.shelf(), vault.bin())) {
            settle(shelf);
        }
        Set<String> listed = vault.listedSegments();
        List<Path> doomed = new ArrayList<>(Folders.files(vault.path(HomeFile.DAMAGED)));
        for (Path file : Folders.files(vault.path(HomeFile.SEGMENTS))) {
            if (!listed.contains(String.valueOf(file.getFileName()).replace(".zst", ""))) {
                doomed.add(file);
            }
        }
        Folders.files(vault.root()).stream().filter(Publisher::isTemporary).forEach(doomed::add);
        publisher.deleteAll(doomed);
    }

    private void settle(ManifestFolder shelf) throws IOException {
        Set<Path> leaving = new ConcurrentSkipListSet<>();
        try (Publisher.Batch newSegments = publisher.batch();
                Publisher.Batch manifests = publisher.batch()) {
            Parallel.forEach(shelf.keys(), Parallel.processors(), key -> {
                Manifest before = shelf.sound(key).orElse(null);
                if (before == null) {
                    return;
                }
                ManifestFolder place = placeOf(before).orElse(null);
                if (!shelf.equals(place)) {
                    leaving.add(shelf.file(key));
                }
                if (place != null) {
                    Manifest after = overwritten(before, newSegments);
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

    private Optional<ManifestFolder> placeOf(Manifest manifest) {
        Optional<Tombstone> tombstone = tombstones.over(manifest.file());
        return tombstone.isEmpty()
                ? Optional.of(vault.shelf())
                : tombstone
                        .filter(found -> found.state() == Tombstone.State.BINNED)
                        .map(_ -> vault.bin());
    }

    private Manifest overwritten(Manifest manifest, Publisher.Batch batch) throws IOException {
        var overwriting = new Overwriting(segments, batch);
        List<Revision> revisions = new ArrayList<>();
        for (Revision revision : manifest.revisions()) {
            Optional<UnaryOperator<InputStream>> blanking = turns.of(manifest.file(), revision);
            if (blanking.isEmpty() && eraser.isEmpty()) {
                revisions.add(revision);
                continue;
            }
            UnaryOperator<InputStream> both = in ->
                    eraser.erasing(blanking.orElse(UnaryOperator.identity()).apply(in));
            List<Segment> after = new ArrayList<>();
            try {
                after.addAll(overwriting.of(revision.segments(), sequel(manifest, revisions.size()), both));
            } catch (DamagedSegment e) {
                // Damage in one place must not keep a secret in another. Turns were looked for only up to the damage.
                for (Segments.Run run : segments.runs(revision.segments())) {
                    after.addAll(
                            run.sound()
                                    ? overwriting.of(
                                            run.segments(),
                                            InputStream.nullInputStream(),
                                            after.isEmpty() ? both : eraser::erasing)
                                    : run.segments());
                }
            }
            revisions.add(revision.overwritten(after));
        }
        return new Manifest(
                manifest.file(),
                manifest.folder(),
                manifest.project(),
                manifest.title() == null ? null : eraser.erase(manifest.title()),
                manifest.begun(),
                revisions);
    }

    /** What the next revision has beyond the end of the one in that place. */
    private InputStream sequel(Manifest manifest, int place) {
        List<Revision> revisions = manifest.revisions();
        long end = revisions.get(place).bytes();
        return place + 1 < revisions.size() && revisions.get(place + 1).bytes() > end
                ? vault.open(revisions.get(place + 1), end)
                : InputStream.nullInputStream();
    }
}
