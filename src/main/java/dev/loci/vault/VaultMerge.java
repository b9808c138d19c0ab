package dev.loci.vault;

import dev.loci.disk.Parallel;
import dev.loci.model.LociException;
import dev.loci.project.Projects;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.Gatherers;

/**
 * What adding one vault's files to another did. Its JSON is a promise to scripts.
 *
 * @param leftOut forgotten or excluded
 * @param bytes of originals that the receiving vault did not hold
 * @param problems damaged files, which were passed over
 */
public record VaultMerge(int added, int updated, int unchanged, int leftOut, long bytes, List<String> problems) {
    private static final int FILES_PER_COMMIT = 512;

    /**
     * Verifies all that it copies. The receiving vault's tombstones and exclusions hold.
     *
     * @param progress is told how many files are done
     */
    public static VaultMerge of(Vault from, Vault into, Projects projects, IntConsumer progress) throws IOException {
        Tombstones tombstones = into.tombstones();
        List<String> excluded = excludedSessions(from, into.exclusions(), projects);
        List<Kept> kept = Collections.synchronizedList(new ArrayList<>());
        List<String> problems = Collections.synchronizedList(new ArrayList<>());
        var leftOut = new AtomicInteger();
        try (VaultWriter writer = into.writer()) {
            for (List<String> group : from.shelf().keys().stream()
                    .gather(Gatherers.windowFixed(FILES_PER_COMMIT))
                    .toList()) {
                Parallel.forEach(group, Parallel.processors(), key -> {
                    try {
                        Manifest manifest = from.manifest(key).orElse(null);
                        if (manifest == null
                                || tombstones.over(manifest.file()).isPresent()
                                || Exclusions.sessionsOf(manifest.file()).anyMatch(excluded::contains)) {
                            leftOut.incrementAndGet();
                        } else {
                            kept.add(writer.adopt(manifest, from));
                        }
                    } catch (DamagedSegment | LociException e) {
                        problems.add("%s was not copied: %s".formatted(key, LociException.describe(e)));
                    }
                    progress.accept(kept.size());
                });
                writer.commit();
            }
        }
        int added = count(kept, Kept.Change.NEW);
        int unchanged = count(kept, Kept.Change.UNCHANGED);
        return new VaultMerge(
                added,
                kept.size() - added - unchanged,
                unchanged,
                leftOut.get(),
                kept.stream().mapToLong(Kept::newBytes).sum(),
                problems.stream().sorted().toList());
    }

    /** Those of a vault's sessions that the exclusions cover, as {@link Exclusions#sessionsOf} names them. */
    public static List<String> excludedSessions(Vault from, Exclusions exclusions, Projects projects)
            throws IOException {
        List<String> sessions = new ArrayList<>(exclusions.sessions());
        for (String key :
                exclusions.excludesNothing() ? List.<String>of() : from.shelf().keys()) {
            from.shelf()
                    .sound(key)
                    .filter(manifest -> exclusions.cover(projects, manifest.project(), manifest.folder())
                            || exclusions.coverPath(manifest.current().path()))
                    .ifPresent(
                            manifest -> sessions.add(manifest.file().session().toString()));
        }
        return sessions;
    }

    private static int count(List<Kept> kept, Kept.Change change) {
        return (int) kept.stream().filter(file -> file.change() == change).count();
    }
}
