package dev.loci.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.redact.RulesVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Rids the home of what was derived under other rules of redaction.
 *
 * <p>Whoever reads without the write lock checks {@link RulesVersion} itself, so nothing old is shown meanwhile. This takes it off
 * the disk. The version is noted last, so an interrupted renewal is done again.
 */
final class Renewal {
    /** The index replaces itself, vectors are slow to make and so erased one by one, and the others hold nothing that was said. */
    private static final Set<String> KEPT = Set.of("index", "vectors", "models", "seen", "pages");

    private final Path cache;
    private final Publisher publisher;
    private final Ingest.Work rest;

    /** @param rest renews what cannot simply be deleted, once the index is built anew */
    Renewal(Home home, Publisher publisher, Ingest.Work rest) {
        this.cache = home.cache();
        this.publisher = publisher.withoutForcing();
        this.rest = rest;
    }

    boolean isDue() {
        try {
            return !Files.readString(note()).equals(RulesVersion.CURRENT);
        } catch (IOException missingOrTorn) {
            return true;
        }
    }

    /** The caller holds the write lock, and has derived the index and the pages anew. */
    void finish() throws IOException {
        for (Path part : Folders.list(cache)) {
            if (!KEPT.contains(String.valueOf(part.getFileName()))) {
                // Readers take no lock and may be writing here, so the folders stay.
                publisher.deleteAll(
                        Files.isDirectory(part)
                                ? Folders.files(part).stream()
                                        .filter(file -> !Publisher.isTemporary(file))
                                        .toList()
                                : List.of(part));
            }
        }
        rest.run();
        publisher.publish(note(), RulesVersion.CURRENT.getBytes(UTF_8));
    }

    private Path note() {
        return cache.resolve("redaction");
    }
}
