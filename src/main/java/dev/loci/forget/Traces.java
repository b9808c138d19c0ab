package dev.loci.forget;

import dev.loci.context.Receipts;
import dev.loci.decisions.Review;
import dev.loci.decisions.Reviews;
import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.model.LociException;
import dev.loci.redact.Eraser;
import dev.loci.vault.Tombstone;
import dev.loci.vault.Tombstones;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Removes what forgotten things have left in the home's small files, and in all that is derived. */
public final class Traces {
    private final Home home;
    private final HomeFiles files;
    private final Publisher publisher;

    public Traces(HomeFiles files, Publisher publisher) {
        this.home = files.home();
        this.files = files;
        this.publisher = publisher;
    }

    /** A review can hold the person's own wording of a decision. Those of a session in the bin wait with it. */
    public void dropReviews(Tombstones tombstones) throws IOException {
        var reviews = new Reviews(home, publisher);
        Set<String> reviewed = reviews.all().keySet();
        for (Tombstone tombstone : tombstones.holding(Tombstone.Kind.SESSION)) {
            for (String id : tombstone.reviews()) {
                if (tombstone.state() == Tombstone.State.ERASED && reviewed.contains(id)) {
                    reviews.record(id, Review.withdrawal(tombstone.time()));
                }
            }
        }
    }

    /** A receipt does not say which sessions it quotes, so all that a forgotten session's project had by then go. */
    public void dropReceipts(Tombstones tombstones) throws IOException {
        List<Tombstone> sessions = tombstones.holding(Tombstone.Kind.SESSION);
        List<Path> doomed = new ArrayList<>();
        for (Path file : HomeFiles.under(home.state().resolve("receipts"))) {
            try {
                Json.read(file, Receipts.Receipt.class)
                        .filter(receipt -> receipt.covered().stream()
                                        .anyMatch(
                                                id -> tombstones.overMemory(id).isPresent())
                                || sessions.stream().anyMatch(session -> mayQuote(receipt, session)))
                        .ifPresent(_ -> doomed.add(file));
            } catch (LociException torn) {
                doomed.add(file);
            }
        }
        publisher.deleteAll(doomed);
    }

    private static boolean mayQuote(Receipts.Receipt receipt, Tombstone session) {
        return session.id().equals(receipt.sessionId())
                || (session.project().equals(receipt.project())
                        && !receipt.time().isAfter(session.time()));
    }

    /** Overwrites the texts in every file that is neither in the vault's own format nor derived. */
    public void overwrite(Eraser texts) throws IOException {
        for (Path file : texts.isEmpty() ? List.<Path>of() : files.all()) {
            if (!files.isDerived(file) && !files.isVital(file)) {
                overwrite(file, texts);
            }
        }
    }

    /** Hints and the log name sessions' files, though nothing that was said in them. */
    public void overwriteIds(Eraser ids) throws IOException {
        for (Path file : ids.isEmpty() ? List.<Path>of() : HomeFiles.under(home.state())) {
            if (file.toString().endsWith(".log")
                    || Stream.of(home.inbox(), home.state().resolve("deliveries"))
                            .anyMatch(file::startsWith)) {
                overwrite(file, ids);
            }
        }
    }

    private void overwrite(Path file, Eraser texts) throws IOException {
        try {
            if (!HomeFiles.hasContent(file) || texts.count(Files.newInputStream(file)) == 0) {
                return;
            }
            if (Publisher.isTemporary(file)) {
                publisher.delete(file);
                return;
            }
            publisher.publish(file, out -> {
                try (InputStream in = texts.erasing(Files.newInputStream(file))) {
                    in.transferTo(out);
                }
            });
        } catch (NoSuchFileException goneMeanwhile) {
            // Hooks take no lock.
        }
    }

    /**
     * Deletes the cache, since an index keeps deleted text until it merges. Vectors take long to make and are erased one by one
     * once the index is back. The caller holds the write lock.
     */
    public void dropDerived() throws IOException {
        List<Path> doomed = new ArrayList<>();
        for (Path part : Folders.list(home.cache())) {
            if (!part.endsWith("models") && !part.endsWith("vectors")) {
                doomed.addAll(Files.isDirectory(part) ? HomeFiles.under(part) : List.of(part));
            }
        }
        HomeFiles.under(home.cache()).stream()
                .filter(file -> Publisher.isTemporary(file)
                        && !file.startsWith(home.cache().resolve("models")))
                .forEach(doomed::add);
        // The commit points go first, so that what is left of an index is never taken for a whole one.
        doomed.sort(
                Comparator.comparing(file -> !String.valueOf(file.getFileName()).startsWith("segments_")));
        publisher.deleteAll(doomed);
    }
}
