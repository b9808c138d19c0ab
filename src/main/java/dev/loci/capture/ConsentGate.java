package dev.loci.capture;

import static java.util.Objects.requireNonNullElse;

import dev.loci.clients.Client;
import dev.loci.clients.Clients;
import dev.loci.clients.FileOrigin;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.home.Home;
import dev.loci.model.FileId;
import dev.loci.model.LociException;
import dev.loci.project.Checkout;
import dev.loci.project.ProjectRegister;
import dev.loci.project.Projects;
import dev.loci.vault.Exclusions;
import dev.loci.vault.Manifest;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The one gate to the vault for clients' files. It keeps out what was forgotten or excluded, what was said during a pause, and
 * history that was declined.
 */
final class ConsentGate {
    private final Vault vault;
    private final Clients clients;
    private final ProjectRegister register;
    private final Permission permission;
    private final List<Approval> approvals;
    private final WithheldTurns noted;
    private final Set<Long> everyNotedTurn;
    private final Tombstones tombstones;
    private final Set<Long> forgottenTurns;

    ConsentGate(Home home, Vault vault, Clients clients, ProjectRegister register, Permission permission)
            throws IOException {
        this.vault = vault;
        this.clients = clients;
        this.register = register;
        this.permission = permission;
        this.approvals = new Consent(home, new Publisher()).approvals();
        this.noted = WithheldTurns.read(home);
        this.everyNotedTurn = Stream.concat(
                        noted.paused().stream(),
                        noted.declined().values().stream().flatMap(Set::stream))
                .collect(Collectors.toSet());
        this.tombstones = vault.tombstones();
        this.forgottenTurns = tombstones.erasedTurns();
    }

    /** The files that may be stored, with their withheld turns blanked. The caller holds the write lock. */
    List<CandidateFile> admit(List<CandidateFile> candidates, SeenFiles seen, Report report) throws IOException {
        Set<String> excluded = excludedSessions(candidates);
        List<CandidateFile> allowed = candidates.stream()
                .filter(candidate -> tombstones.over(candidate.origin().file()).isEmpty()
                        && Exclusions.sessionsOf(candidate.origin().file()).noneMatch(excluded::contains))
                .toList();
        report.leftOut(candidates.size() - allowed.size());
        return consented(allowed, seen, report);
    }

    /** The part of that decision that changes nothing, for a preview. */
    List<CandidateFile> consented(List<CandidateFile> candidates, SeenFiles seen, Report report) throws IOException {
        Map<String, CandidateFile> admitted = new ConcurrentHashMap<>();
        Parallel.forEach(candidates, Parallel.processors(), candidate -> {
            try {
                consented(candidate, seen, report).ifPresent(part -> admitted.put(candidate.name(), part));
            } catch (NoSuchFileException gone) {
                // Clients delete files all the time.
            } catch (IOException e) {
                report.unread(candidate.found().path(), e);
            }
        });
        return candidates.stream()
                .map(candidate -> admitted.get(candidate.name()))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The keys of the turns that these files withhold now. */
    Set<Long> withheldTurns(List<CandidateFile> candidates) throws IOException {
        Set<Long> turns = ConcurrentHashMap.newKeySet();
        Parallel.forEach(candidates, Parallel.processors(), candidate -> {
            try {
                if (candidate.origin().file().transcript()) {
                    turns.addAll(screen(candidate, gapsFor(candidate), List.of(), Set.of())
                            .withheldTurns());
                }
            } catch (IOException unreadable) {
                // Its times will still tell.
            }
        });
        return turns;
    }

    private Optional<CandidateFile> consented(CandidateFile candidate, SeenFiles seen, Report report)
            throws IOException {
        List<Approval.Gap> gaps = gapsFor(candidate);
        Set<Long> turns = permission == Permission.ALL_WITHHELD
                ? Set.of()
                : gaps.stream().anyMatch(Approval.Gap::isDeclinedHistory) ? everyNotedTurn : noted.paused();
        if (gaps.isEmpty() && turns.isEmpty() && forgottenTurns.isEmpty()) {
            return Optional.of(candidate);
        }
        FileId file = candidate.origin().file();
        Optional<Manifest> stored = stored(file);
        Instant written = candidate.found().stamp().modified();
        if (stored.isEmpty()
                && gaps.stream()
                        .anyMatch(gap -> gap.holds(written) && (gap.isDeclinedHistory() || !file.transcript()))) {
            report.withheld(file);
            return Optional.empty();
        }
        if (!file.transcript()) {
            return Optional.of(candidate).filter(_ -> gaps.stream().noneMatch(gap -> gap.holds(written)));
        }
        // All that it has gained was written after the last gap, and before that it withheld nothing.
        if (stored.filter(manifest -> !manifest.current().altered()).isPresent()
                && seen.storedWholeAt(candidate, stored.get().current().bytes())
                        .filter(then -> gaps.stream().allMatch(gap -> gap.endedBy(then)))
                        .isPresent()) {
            return Optional.of(candidate);
        }
        // What was declined is what was there at the time. Once that is noted, an old file that arrives later is not.
        boolean historyIsNoted =
                noted.declined().keySet().stream().anyMatch(candidate.found().path()::startsWith);
        RecordFilter.Result screened = screen(
                candidate,
                gaps.stream()
                        .filter(gap -> !(historyIsNoted && gap.isDeclinedHistory()))
                        .toList(),
                gaps,
                turns);
        if (screened.withholds() && !screened.withheldTurns().stream().allMatch(forgottenTurns::contains)) {
            report.withheld(file);
        }
        if (screened.withholds() && !screened.keepsNews() && stored.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                screened.withholds() || gaps.stream().anyMatch(Approval.Gap::lasts)
                        ? candidate.through(screened.blanks())
                        : candidate);
    }

    private RecordFilter.Result screen(
            CandidateFile candidate, List<Approval.Gap> gaps, List<Approval.Gap> allGaps, Set<Long> turns)
            throws IOException {
        FileId file = candidate.origin().file();
        Client client = clients.get(file.session().client());
        Predicate<Instant> inAGap = time -> gaps.stream().anyMatch(gap -> gap.holds(time));
        Predicate<Instant> inAnyGap = time -> allGaps.stream().anyMatch(gap -> gap.holds(time));
        Manifest manifest = stored(file).orElse(null);
        return RecordFilter.of(
                client,
                file,
                candidate::open,
                // A file that was there when its history was declined may have turns that were not read as such then.
                // So may a
                // database, in tables that were not read at all.
                new RecordFilter.Rule(
                        candidate.extract() == null ? inAGap : inAGap.or(inAnyGap), inAnyGap, turns, forgottenTurns),
                manifest == null ? RecordFilter.Stored.NOTHING : RecordFilter.Stored.of(vault, client, manifest),
                inAGap.test(Files.getLastModifiedTime(candidate.found().path()).toInstant()));
    }

    /** A pause holds for a copy of a file too, wherever that lies, and in a folder that was approved after it. */
    private List<Approval.Gap> gapsFor(CandidateFile candidate) {
        List<Approval> ofClient = approvals.stream()
                .filter(approval ->
                        approval.client() == candidate.origin().file().session().client())
                .toList();
        List<Approval> here = ofClient.stream()
                .filter(approval -> candidate.found().path().startsWith(approval.folder()))
                .toList();
        return ofClient.stream()
                .flatMap(approval ->
                        approval.gaps().stream().filter(gap -> !gap.isDeclinedHistory() || here.contains(approval)))
                .filter(gap -> switch (permission) {
                    case NOTHING_MORE -> true;
                    case DECLINED_HISTORY -> !gap.isDeclinedHistory();
                    case ALL_WITHHELD -> false;
                })
                .toList();
    }

    private Optional<Manifest> stored(FileId file) throws IOException {
        try {
            return vault.manifest(Vault.key(file));
        } catch (LociException damaged) {
            return Optional.empty();
        }
    }

    private Set<String> excludedSessions(List<CandidateFile> candidates) throws IOException {
        Exclusions exclusions = vault.exclusions();
        if (exclusions.excludesNothing()) {
            return Set.of();
        }
        Projects known = register.read();
        Map<List<String>, Boolean> covered = new HashMap<>();
        Set<String> sessions = new HashSet<>(exclusions.sessions());
        for (CandidateFile candidate : candidates) {
            FileOrigin origin = candidate.origin();
            String folder = requireNonNullElse(origin.folder(), "");
            if (exclusions.coverPath(candidate.found().path().toString())
                    || covered.computeIfAbsent(
                            List.of(folder, requireNonNullElse(origin.remote(), "")),
                            _ -> exclusions.cover(
                                    known, Checkout.of(folder, origin.remote()).project(), origin.folder()))) {
                sessions.add(origin.file().session().toString());
            }
        }
        if (sessions.size() > exclusions.sessions().size()) {
            vault.storeExclusions(exclusions.withSessions(sessions));
        }
        return sessions;
    }
}
