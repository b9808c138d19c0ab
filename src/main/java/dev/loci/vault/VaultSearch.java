package dev.loci.vault;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.loci.disk.Parallel;
import dev.loci.redact.Eraser;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Looks for texts in the originals, decompressed and joined: in every revision, and in the bin too. */
public final class VaultSearch {
    /**
     * An original that holds a text.
     *
     * @param file its manifest's
     * @param places the most that any one revision has
     */
    public record Hit(Manifest manifest, Path file, long places) {}

    private VaultSearch() {}

    /** Damaged segments are passed over. */
    public static List<Hit> find(Vault vault, Eraser texts) throws IOException {
        List<Hit> hits = Collections.synchronizedList(new ArrayList<>());
        for (ManifestFolder shelf : List.of(vault.shelf(), vault.bin())) {
            Parallel.forEach(shelf.keys(), Parallel.processors(), key -> {
                Manifest manifest = shelf.sound(key).orElse(null);
                long places = 0;
                for (Revision revision : manifest == null ? List.<Revision>of() : manifest.revisions()) {
                    places = Math.max(places, count(vault.segments(), revision, texts));
                }
                if (manifest != null && places > 0) {
                    hits.add(new Hit(manifest, shelf.file(key), places));
                }
            });
        }
        return hits.stream().sorted(Comparator.comparing(Hit::file)).toList();
    }

    /** Where the clients kept the files in which a text has been overwritten. */
    public static List<String> alteredOriginals(Vault vault) throws IOException {
        List<String> paths = new ArrayList<>();
        for (String key : vault.shelf().keys()) {
            vault.shelf().sound(key).stream()
                    .flatMap(manifest -> manifest.revisions().stream())
                    .filter(Revision::altered)
                    .forEach(revision -> paths.add(revision.path()));
        }
        return paths;
    }

    private static long count(Segments segments, Revision revision, Eraser texts) throws IOException {
        try {
            return texts.count(segments.open(revision.segments(), 0));
        } catch (DamagedSegment e) {
            long places = 0;
            for (Segments.Run run : segments.runs(revision.segments())) {
                places += run.sound() ? texts.count(segments.open(run.segments(), 0)) : 0;
            }
            return places;
        }
    }

    /** A file of the home as it would be read: decompressed if it is a segment. */
    public static InputStream open(Path file) throws IOException {
        var in = Files.newInputStream(file);
        // With a finalizer, each stream's buffer would outlive it until the collector came round.
        return file.toString().endsWith(".zst") ? new ZstdInputStreamNoFinalizer(in, RecyclingBufferPool.INSTANCE) : in;
    }
}
