package dev.loci.ingest;

import dev.loci.clients.Clients;
import dev.loci.clients.Origin;
import dev.loci.disk.Leftovers;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Consent;
import dev.loci.home.Home;
import dev.loci.inbox.Hint;
import dev.loci.inbox.Inbox;
import dev.loci.index.Index;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Imports and syncs. Whatever it changes, it changes under the home's write lock. */
public final class Ingest {
    /** How long an import, or a sync that the user asked for, waits for another writer. */
    public static final Duration PATIENT = Duration.ofDays(1);

    /** Something that is done under the write lock. */
    @FunctionalInterface
    public interface Work {
        void run() throws IOException;
    }

    private final Home home;
    private final Publisher publisher;
    private final Clients clients;
    private final Vault vault;
    private final Index index;
    private final Inbox inbox;
    private final Pages pages;
    private final Renewal renewal;

    /** @param redactAgain is run once the index has been built under new rules of redaction */
    public Ingest(Home home, Publisher publisher, Clients clients, Vault vault, Index index, Work redactAgain) {
        this.home = home;
        this.publisher = publisher;
        this.clients = clients;
        this.vault = vault;
        this.index = index;
        this.inbox = new Inbox(home, publisher);
        this.pages = new Pages(vault, home.cache().resolve("pages"), publisher);
        this.renewal = new Renewal(home, publisher, redactAgain);
    }

    /** Looks at what the paths hold. It changes nothing. */
    public Survey survey(List<Path> paths, Progress progress) throws IOException {
        return Survey.of(paths, clients, home, progress);
    }

    /** Keeps and indexes all that a survey found. Each file is compared in full with what is stored. */
    public Report importAll(Survey survey, Progress progress) throws IOException {
        List<Candidate> candidates = survey.candidates();
        locked(PATIENT, progress, () -> {
            capture(candidates, List.of(), seen(), survey.report(), progress);
            derive(false, survey.report(), progress);
        });
        return survey.report();
    }

    /** Mends the originals with those keys. What their files have gained since is left to the user's consent. */
    public void mend(List<Path> paths, Set<String> keys, Progress progress) throws IOException {
        Survey survey = survey(paths, progress);
        List<Candidate> candidates = survey.candidates().stream()
                .filter(candidate -> keys.contains(Vault.key(candidate.origin().file())))
                .toList();
        var mending = new Capture(vault, VaultWriter::mend, survey.report(), progress);
        locked(PATIENT, progress, () -> mending.run(Admission.of(candidates, vault, survey.report())));
    }

    /** Drains the inbox and captures what has changed in the approved folders. With nothing to do it takes no lock.
     *
     * @param onHint is shown each hint before the folders are scanned
     */
    public Report sync(Duration patience, Progress progress, Consumer<Hint> onHint) throws IOException {
        var report = new Report();
        List<Inbox.Letter> letters = inbox.letters();
        List<Hint> hints = letters.stream()
                .map(Inbox.Letter::hint)
                .filter(Objects::nonNull)
                .toList();
        hints.forEach(onHint);
        var scan = new Scan(clients, new Consent(home, publisher).approvals(), report);
        List<Found> files = scan.files(hints);
        if (!letters.isEmpty() || (!files.isEmpty() && !files.stream().allMatch(seen()::isUnchanged)) || isBehind()) {
            locked(patience, progress, () -> {
                Seen seen = seen();
                List<Found> changed =
                        files.stream().filter(found -> !seen.isUnchanged(found)).toList();
                boolean excluding = !vault.exclusions().excludesNothing();
                capture(
                        Identification.forSync(clients, report).of(changed, seen::onlyGrew, null, progress).stream()
                                .filter(candidate -> !seen.isUnchanged(candidate) && scan.covers(candidate))
                                .filter(candidate -> !(excluding && hasYetToNameItsFolder(candidate)))
                                .toList(),
                        changed,
                        seen,
                        report,
                        progress);
                for (Inbox.Letter letter : letters) {
                    inbox.drop(letter);
                }
                derive(false, report, progress);
            });
        }
        return report;
    }

    /** Brings the index and the pages up to date with the vault, and reads no client's folder. */
    public Report catchUp(Duration patience, Progress progress) throws IOException {
        var report = new Report();
        if (isBehind()) {
            locked(patience, progress, () -> derive(false, report, progress));
        }
        return report;
    }

    /** Builds the index and the pages anew. */
    public Report rebuild(Progress progress) throws IOException {
        var report = new Report();
        locked(PATIENT, progress, () -> derive(true, report, progress));
        return report;
    }

    /** Changes the names of projects; {@code change} gets the renamings so far. */
    public void renameProjects(UnaryOperator<Map<String, String>> change) throws IOException {
        locked(PATIENT, Progress.SILENT, () -> {
            Seen seen = seen();
            vault.storeProjectNames(change.apply(vault.projectNames()));
            seen.save(publisher, seenFile(), vault.generation());
            derive(false, new Report(), Progress.SILENT);
        });
    }

    /** For other changes to the vault. The next sync or catch-up derives what follows from them. */
    public void exclusively(Progress progress, Work work) throws IOException {
        locked(PATIENT, progress, work);
    }

    public Path pageOf(Session session) {
        return pages.pageOf(session);
    }

    /** It may turn out to be an excluded folder. */
    private boolean hasYetToNameItsFolder(Candidate candidate) {
        Origin origin = candidate.origin();
        return origin.folder() == null
                && origin.file().transcript()
                && clients.get(origin.file().session().client()).namesItsFolderLate();
    }

    private boolean isBehind() throws IOException {
        String generation = vault.generation();
        return !generation.equals(index.generation())
                || !pages.reflect(generation)
                || (renewal.isDue() && Files.isDirectory(home.cache()));
    }

    private void capture(List<Candidate> candidates, List<Found> looked, Seen seen, Report report, Progress progress)
            throws IOException {
        if (!looked.isEmpty() || !candidates.isEmpty()) {
            new Capture(vault, VaultWriter::keep, report, progress).run(Admission.of(candidates, vault, report));
            // One that could not be read is tried again: mending its permissions does not change its stamp.
            looked.stream().filter(found -> !report.isUnread(found.path())).forEach(seen::add);
            candidates.stream()
                    .filter(kept -> !report.isUnread(kept.found().path()))
                    .forEach(seen::add);
            seen.save(publisher, seenFile(), vault.generation());
        }
    }

    private void derive(boolean afresh, Report report, Progress progress) throws IOException {
        String generation = vault.generation();
        if (afresh || !generation.equals(index.generation())) {
            new Indexer(vault, index, clients, report, progress).catchUp(afresh);
        }
        boolean renewing = renewal.isDue();
        if (afresh || renewing || !pages.reflect(generation)) {
            try (View view = index.view()) {
                pages.catchUp(view, generation, afresh || renewing, progress);
            }
        }
        if (renewing) {
            renewal.finish();
        }
    }

    private void locked(Duration patience, Progress progress, Work work) throws IOException {
        Path file = home.create().lock("write");
        Optional<Lock> free = Lock.tryAcquire(file, Duration.ZERO);
        if (free.isEmpty()) {
            progress.report("Waiting for another Loci process", 0, 0);
        }
        try (var _ =
                free.isPresent() ? free.get() : Lock.tryAcquire(file, patience).orElseThrow(() -> new Busy())) {
            vault.requireKnownFormat();
            // Finding this marker saves every other run a walk through the vault.
            Path writing = home.state().resolve("writing");
            if (Files.exists(writing)) {
                vault.sweep();
                Leftovers.sweepAbandoned(home.root());
            } else {
                Files.createFile(writing);
            }
            work.run();
            Files.deleteIfExists(writing);
        }
    }

    private Seen seen() throws IOException {
        return Seen.load(seenFile(), vault.generation());
    }

    private Path seenFile() {
        return home.cache().resolve("seen");
    }

    /** Another process held the write lock for longer than the caller would wait. Nothing was changed. */
    public static final class Busy extends IOException {
        Busy() {
            super("another Loci process is still writing");
        }
    }
}
