package dev.loci.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.redact.RulesVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/**
 * Rids the home of what was derived under other rules of redaction.
 *
 * <p>Whoever reads without the write lock checks {@link RulesVersion} itself, so nothing old is shown meanwhile. This takes it off
 * the disk. The version is noted last, so an interrupted renewal is done again.
 */
final class RedactionUpgrade {
    /** These replace themselves, or hold nothing that is redacted. */
    private static final Set<HomeFile> KEPT =
            Set.of(HomeFile.INDEX, HomeFile.SEEN_FILES, HomeFile.WRITTEN_PAGES, HomeFile.FETCHED);

    private final Home home;
    private final Publisher publisher;
    private final Capture.Work rest;

    /** @param rest renews what cannot simply be deleted, once the index is built anew */
    RedactionUpgrade(Home home, Publisher publisher, Capture.Work rest) {
        this.home = home;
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
        for (HomeFile part : HomeFile.values()) {
            if (part.forget() == HomeFile.Forget.DELETED && !KEPT.contains(part)) {
                // Readers take no lock and may be writing here, so the folders stay.
                publisher.deleteAll(Folders.files(home.path(part)).stream()
                        .filter(file -> !Publisher.isTemporary(file))
                        .toList());
            }
        }
        rest.run();
        publisher.publish(note(), RulesVersion.CURRENT.getBytes(UTF_8));
    }

    private Path note() {
        return home.path(HomeFile.REDACTION_VERSION);
    }
}
