package dev.loci.forget;

import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.injection.Receipts;
import dev.loci.ledger.Review;
import dev.loci.ledger.Reviews;
import dev.loci.model.LociException;
import dev.loci.project.Projects;
import dev.loci.redact.Eraser;
import dev.loci.text.Texts;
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

/** Removes what forgotten things have left in the home's small files, and in all that is derived. */
final class TraceErasure {
    private final Home home;
    private final HomeFiles files;
    private final Publisher publisher;

    TraceErasure(HomeFiles files, Publisher publisher) {
        this.home = files.home();
        this.files = files;
        this.publisher = publisher;
    }

    /** A review can hold the person's own wording of a decision. Those of a session in the bin wait with it. */
    void dropReviews(Tombstones tombstones) throws IOException {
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

    /** A receipt need not say which sessions it draws on, so all that a forgotten session's project had by then go. */
    void dropReceipts(Tombstones tombstones, Projects projects) throws IOException {
        List<Tombstone> sessions = tombstones.holding(Tombstone.Kind.SESSION);
        List<Path> doomed = new ArrayList<>();
        for (Path file : HomeFiles.under(home.path(HomeFile.RECEIPTS))) {
            try {
                Json.read(file, Receipts.Receipt.class)
                        .filter(receipt -> receipt.covered().stream()
                                        .anyMatch(
                                                id -> tombstones.overMemory(id).isPresent())
                                || sessions.stream().anyMatch(session -> mayQuote(receipt, session, projects)))
                        .ifPresent(_ -> doomed.add(file));
            } catch (LociException torn) {
                doomed.add(file);
            }
        }
        publisher.deleteAll(doomed);
    }

    private static boolean mayQuote(Receipts.Receipt receipt, Tombstone session, Projects projects) {
        boolean related = projects.areOne(session.project(), receipt.project())
                || receipt.context().contains(Texts.start(session.id(), 8));
        return session.id().equals(receipt.sessionId())
                || (related && !receipt.time().isAfter(session.time()));
    }

    /** Overwrites texts and sessions' ids in the files that are declared for that. */
    void overwrite(Eraser texts, Eraser ids) throws IOException {
        for (Path file : texts.isEmpty() && ids.isEmpty() ? List.<Path>of() : files.all()) {
            switch (files.treatmentOf(file)) {
                case TEXTS_OVERWRITTEN -> overwrite(file, texts);
                case TEXTS_AND_IDS_OVERWRITTEN -> {
                    overwrite(file, texts);
                    overwrite(file, ids);
                }
                case DELETED, BY_ITS_STORE, REPORTED, HOLDS_IDS, NOT_THE_PERSONS -> {}
            }
        }
    }

    private void overwrite(Path file, Eraser texts) throws IOException {
        try {
            if (texts.isEmpty() || texts.count(Files.newInputStream(file)) == 0) {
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

    /** An index keeps deleted text until it merges, so all that is derived goes. The caller holds the write lock. */
    void dropDerived() throws IOException {
        List<Path> doomed = new ArrayList<>();
        for (Path part : Folders.list(home.cache())) {
            doomed.addAll(Files.isSymbolicLink(part) ? HomeFiles.under(part) : List.of());
        }
        doomed.addAll(HomeFiles.under(home.cache()));
        doomed.removeIf(file -> files.treatmentOf(file) == HomeFile.Forget.NOT_THE_PERSONS
                || (files.treatmentOf(file) != HomeFile.Forget.DELETED && !Publisher.isTemporary(file)));
        // The commit points go first, so that what is left of an index is never taken for a whole one.
        doomed.sort(
                Comparator.comparing(file -> !String.valueOf(file.getFileName()).startsWith("segments_")));
        publisher.deleteAll(doomed);
    }
}
