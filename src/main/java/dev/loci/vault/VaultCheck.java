package dev.loci.vault;

import dev.loci.disk.Parallel;
import dev.loci.model.LociException;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The result of reading every stored byte. Checking changes nothing.
 *
 * @param bytes of originals that were verified, before compression
 * @param spareSegments stored but in no manifest: left by an interrupted import, or by a manifest that was lost
 */
public record VaultCheck(int files, int segments, long bytes, int spareSegments, List<Damage> damage) {
    /**
     * One fault.
     *
     * @param key of the manifest that is affected
     * @param session null if the manifest that would tell is the damaged file
     * @param original where the client kept the file that is affected
     */
    public record Damage(
            String key,
            String problem,
            @Nullable String session,
            @Nullable String original) {}

    public static VaultCheck of(Vault vault) throws IOException {
        List<String> keys = List.copyOf(vault.manifestStamps().keySet());
        var damage = new ConcurrentHashMap<Damage, Boolean>();
        var segments = new AtomicInteger();
        var bytes = new AtomicLong();
        Set<String> spare = ConcurrentHashMap.newKeySet();
        spare.addAll(vault.segmentHashes());
        spare.removeAll(vault.bin().segmentHashes());
        Parallel.forEach(keys, Parallel.processors(), key -> {
            Manifest manifest;
            try {
                manifest = vault.manifest(key).orElse(null);
            } catch (LociException | IOException e) {
                damage.put(new Damage(key, LociException.describe(e), null, null), true);
                return;
            }
            if (manifest == null) {
                return;
            }
            Set<Segment> sound = new HashSet<>();
            for (Revision revision : manifest.revisions()) {
                for (Segment segment : revision.segments()) {
                    spare.remove(segment.sha256());
                    try {
                        if (!sound.contains(segment)) {
                            vault.verify(segment);
                            sound.add(segment);
                        }
                        segments.incrementAndGet();
                        bytes.addAndGet(segment.bytes());
                    } catch (IOException e) {
                        damage.put(
                                new Damage(
                                        key,
                                        LociException.describe(e),
                                        manifest.file().session().id(),
                                        revision.path()),
                                true);
                    }
                }
            }
        });
        return new VaultCheck(
                keys.size(),
                segments.get(),
                bytes.get(),
                spare.size(),
                damage.keySet().stream()
                        .sorted(Comparator.comparing(Damage::toString))
                        .toList());
    }
}
