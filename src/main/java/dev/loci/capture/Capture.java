package dev.loci.capture;

import dev.loci.clients.Clients;
import dev.loci.clients.FileOrigin;
import dev.loci.disk.CachedMap;
import dev.loci.disk.Heartbeat;
import dev.loci.disk.Leftovers;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Caller;
import dev.loci.home.Consent;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.inbox.Hint;
import dev.loci.inbox.Inbox;
import dev.loci.inbox.Trouble;
import dev.loci.index.Index;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.model.Progress;
import dev.loci.project.ProjectRegister;
import dev.loci.redact.Eraser;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Imports and syncs. Whatever it changes, it changes under the home's write lock. */
public final class Capture {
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
    private final ProjectRegister register;
    private final Inbox inbox;
    private final Pages pages;
    private final RedactionUpgrade renewal;

    /** {@code redactAgain} is run once the index has been built under new rules of redaction. */
    public Capture(
            Home home,
            Publisher publisher,
            Clients clients,
            Vault vault,
            Index index,
            ProjectRegister register,
            Work redactAgain) {
        this.renewal = new RedactionUpgrade(home, publisher, redactAgain);
        this.register = register;
        this.home = home;
        this.publisher = publisher;
        this.clients = clients;
        this.vault = vault;
        this.index = index;
        this.inbox = new Inbox(home, publisher);
        this.pages = new Pages(vault, home.path(HomeFile.WRITTEN_PAGES), publisher);
    }

    public Views views() {
        return new SyncedViews(vault, index, this, register);
    }

    public void syncOrWarn(Caller caller) {
        new SyncedViews(vault, index, this, register).sync(caller);
    }

    /** What overwrites the turns of erased sessions in a vault, which may be a backup's. */
    public Vault.Overwriter forgottenTurns(Vault where, Tombstones tombstones) throws IOException {
        return new ForgottenTurns(where, clients, tombstones);
    }

    /** For what another home gave that had not forgotten the same. The caller holds the write lock. */
    public void overwriteForgottenTurns() throws IOException {
        if (!vault.tombstones().erasedTurns().isEmpty()) {
            vault.erase(Eraser.NONE, forgottenTurns(vault, vault.tombstones()));
        }
    }

    /** Looks at what the paths hold. It changes nothing. */
    public Survey survey(List<Path> paths, Permission permission, Progress progress) throws IOException {
        ConsentGate admission = admission(permission);
        SeenFiles seen = seen();
        return Survey.of(
                paths,
                clients,
                home,
                permission,
                (found, report) -> admission.consented(found, seen, report),
                progress);
    }

    /** Keeps and indexes all that a survey found. Each file is compared in full with what is stored. */
    public Report importAll(Survey survey, Progress progress) throws IOException {
        List<CandidateFile> candidates = survey.candidates();
        locked(PATIENT, progress, () -> {
            capture(candidates, List.of(), survey.permission(), seen(), survey.report(), progress);
            derive(false, survey.report(), progress);
        });
        return survey.report();
    }

    /** Mends the originals with those keys. What their files have gained since is left to the user's consent. */
    public void mend(List<Path> paths, Set<String> keys, Progress progress) throws IOException {
        Survey survey = survey(paths, Permission.ALL_WITHHELD, progress);
        List<CandidateFile> candidates = survey.candidates().stream()
                .filter(candidate -> keys.contains(Vault.key(candidate.origin().file())))
                .toList();
        locked(PATIENT, progress, () -> {
            // Where a manifest says what is missing, only that is taken. It may be turns that were imported on purpose.
            new Copier(vault, VaultWriter::mendKnown, survey.report(), progress).run(candidates);
            new Copier(vault, VaultWriter::mend, survey.report(), progress)
                    .run(admission(Permission.NOTHING_MORE).admit(candidates, seen(), survey.report()));
        });
    }

    /** Ends a client's pauses. What was said in them stays out for good. */
    public void resume(ClientId client, Clock clock) throws IOException {
        resume(client, _ -> true, clock);
    }

    /** The same for some of its folders. */
    public void resume(ClientId client, Predicate<String> folders, Clock clock) throws IOException {
        noteWithheldTurns(client, Approval.Gap::lasts);
        new Consent(home, publisher).update(client, folders, approval -> approval.resume(clock.instant()));
    }

    /** Notes which turns lie in those gaps of a client's consent, so that they are known later by more than their times. */
    public void noteWithheldTurns(ClientId client, Predicate<Approval.Gap> wanted) throws IOException {
        var report = new Report();
        for (Approval approval : new Consent(home, publisher).approvals()) {
            for (Approval.Gap gap : approval.gaps().stream()
                    .filter(wanted.and(_ -> approval.client() == client))
                    .toList()) {
                List<FoundFile> written = new Scan(clients, List.of(approval), report)
                        .filesOf(approval).stream()
                                .filter(found -> !found.stamp().modified().isBefore(gap.from()))
                                .toList();
                List<CandidateFile> candidates =
                        Identification.forImport(clients, report).of(written, _ -> false, null, Progress.SILENT);
                Permission others = gap.isDeclinedHistory() ? Permission.NOTHING_MORE : Permission.DECLINED_HISTORY;
                WithheldTurns.add(
                        home, publisher, approval, gap, admission(others).withheldTurns(candidates));
            }
        }
    }

    /** Drains the inbox and captures what has changed in the approved folders. With nothing to do it takes no lock.
     *
     * @param onHint is shown each hint before the folders are scanned
     */
    public Report sync(Duration patience, Progress progress, Consumer<Hint> onHint) throws IOException {
        var trouble = new Trouble(home);
        try {
            Report report = takeWhatIsNew(patience, progress, onHint);
            report.obstacle().ifPresentOrElse(trouble::note, trouble::clear);
            return report;
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (!(e instanceof Busy)) {
                trouble.note(LociException.describe(e));
            }
            throw e;
        }
    }

    private Report takeWhatIsNew(Duration patience, Progress progress, Consumer<Hint> onHint) throws IOException {
        var report = new Report();
        List<Inbox.Letter> letters = inbox.letters();
        List<Hint> hints = letters.stream()
                .map(Inbox.Letter::hint)
                .filter(Objects::nonNull)
                .toList();
        hints.forEach(onHint);
        var scan = new Scan(clients, new Consent(home, publisher).approvals(), report);
        List<FoundFile> files = scan.files(hints);
        var stamps = new CachedMap(home.path(HomeFile.SEEN_FILES));
        if (!letters.isEmpty()
                || (!files.isEmpty()
                        && !files.stream().allMatch(new SeenFiles(stamps, vault.generation())::isUnchanged))
                || isBehind()) {
            locked(patience, progress, () -> {
                var seen = new SeenFiles(stamps, vault.generation());
                List<FoundFile> changed =
                        files.stream().filter(found -> !seen.isUnchanged(found)).toList();
                boolean excluding = !vault.exclusions().excludesNothing();
                capture(
                        Identification.forSync(clients, report).of(changed, seen::onlyGrew, null, progress).stream()
                                .filter(candidate -> !seen.isUnchanged(candidate))
                                .filter(candidate -> !(excluding && hasYetToNameItsFolder(candidate)))
                                .toList(),
                        changed,
                        Permission.NOTHING_MORE,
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

    /** For other changes to the vault. The next sync or catch-up derives what follows from them. */
    public void exclusively(Progress progress, Work work) throws IOException {
        locked(PATIENT, progress, work);
    }

    /** Where the clients that are being captured have written conversations that no sync reads. */
    public Map<ClientId, List<String>> unreadHistory() throws IOException {
        Map<ClientId, List<String>> unread = new EnumMap<>(ClientId.class);
        try (View view = index.view()) {
            for (Approval approval : new Consent(home, publisher).approvals()) {
                for (String place : approval.paused()
                        ? List.<String>of()
                        : new UnreadHistory(clients, approval, view.catalog().sources()).places()) {
                    unread.computeIfAbsent(approval.client(), _ -> new ArrayList<>())
                            .add(place);
                }
            }
        }
        return unread;
    }

    public Path pageOf(Session session) {
        return pages.pageOf(session);
    }

    /** It may turn out to be an excluded folder. */
    private boolean hasYetToNameItsFolder(CandidateFile candidate) {
        FileOrigin origin = candidate.origin();
        return origin.folder() == null
                && origin.file().transcript()
                && clients.get(origin.file().session().client()).namesItsFolderLate();
    }

    private boolean isBehind() throws IOException {
        return !index.reflects(vault.generation())
                || !pages.reflect(stateOfPages())
                || (renewal.isDue() && Files.isDirectory(home.path(HomeFile.INDEX)));
    }

    /** Pages lie in their project's folder, so they also follow the register. */
    private String stateOfPages() throws IOException {
        String generation = vault.generation();
        return generation.isEmpty() ? "" : generation + " " + register.read().stamp();
    }

    private ConsentGate admission(Permission permission) throws IOException {
        return new ConsentGate(home, vault, clients, register, permission);
    }

    private void capture(
            List<CandidateFile> candidates,
            List<FoundFile> looked,
            Permission permission,
            SeenFiles seen,
            Report report,
            Progress progress)
            throws IOException {
        if (!looked.isEmpty() || !candidates.isEmpty()) {
            new Copier(vault, VaultWriter::keep, report, progress)
                    .run(admission(permission).admit(candidates, seen, report));
            // One that could not be read is tried again: mending its permissions does not change its stamp.
            looked.stream().filter(found -> !report.isUnread(found.path())).forEach(seen::add);
            candidates.stream()
                    .filter(kept -> !report.isUnread(kept.found().path()))
                    .forEach(seen::add);
            seen.save(publisher, vault.generation());
        }
    }

    private void derive(boolean afresh, Report report, Progress progress) throws IOException {
        if (afresh || !index.reflects(vault.generation())) {
            new Indexer(vault, index, register, clients, report, progress).catchUp(afresh);
        }
        String state = stateOfPages();
        boolean renewing = renewal.isDue();
        if (afresh || renewing || !pages.reflect(state)) {
            try (View view = index.view()) {
                pages.catchUp(view, state, afresh || renewing, progress);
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
            Path writing = home.path(HomeFile.WRITING_MARKER);
            if (Files.exists(writing)) {
                vault.sweep();
                Leftovers.sweepAbandoned(home.root());
            } else {
                Files.createFile(writing);
            }
            try (var _ = new Heartbeat(writing)) {
                work.run();
            }
            Files.deleteIfExists(writing);
        }
    }

    private SeenFiles seen() throws IOException {
        return new SeenFiles(new CachedMap(home.path(HomeFile.SEEN_FILES)), vault.generation());
    }

    /** Another process held the write lock for longer than the caller would wait. Nothing was changed. */
    public static final class Busy extends IOException {
        Busy() {
            super("another Loci process is still writing");
        }
    }
}
