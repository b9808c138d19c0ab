package dev.loci.ingest;

import dev.loci.clients.Client;
import dev.loci.clients.Clients;
import dev.loci.home.Approval;
import dev.loci.inbox.Hint;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The files that the user's consent covers right now. Links below an approved folder are never followed. */
final class Scan {
    private final Clients clients;
    private final List<Approval> approvals;
    private final Report report;

    Scan(Clients clients, List<Approval> approvals, Report report) {
        this.clients = clients;
        this.approvals = approvals;
        this.report = report;
    }

    /**
     * Walks the approved folders. A hint never has its file read; it only vouches for a file that the walk finds anyway,
     * whose own time may lie in a gap because it was restored from elsewhere.
     */
    List<Found> files(List<Hint> hints) {
        Set<Hint> strays = new LinkedHashSet<>(hints);
        List<Found> covered = new ArrayList<>();
        for (Approval approval : approvals) {
            Client client = clients.get(approval.client());
            for (Path folder : client.transcriptFolders(Path.of(approval.folder()))) {
                Set<Path> vouchedFor = new HashSet<>();
                for (Hint hint : hints) {
                    Optional<Path> file = hint.client() == approval.client() ? within(folder, hint) : Optional.empty();
                    file.ifPresent(_ -> strays.remove(hint));
                    file.filter(_ -> approval.covers(hint.time())).ifPresent(vouchedFor::add);
                }
                if (!approval.paused()) {
                    var walk = new Walk(within -> !client.isOffLimits(within), false, report::unreadable);
                    walk.add(folder);
                    walk.found().stream()
                            .filter(found ->
                                    approval.covers(found.stamp().modified()) || vouchedFor.contains(found.path()))
                            .forEach(covered::add);
                }
            }
        }
        strays.stream()
                .filter(hint -> realFile(hint).isPresent())
                .forEach(hint -> report.problem(
                        "A %s hook named %s, which is outside the approved folders. It was not read; `loci setup` approves a folder."
                                .formatted(hint.client().title(), hint.transcript())));
        return covered;
    }

    /** A bundle also holds conversations from times that the consent leaves out, so each is judged by its own time. */
    boolean covers(Candidate candidate) {
        return candidate.extract() == null
                || approvals.stream()
                        .anyMatch(approval -> approval.client()
                                        == candidate.origin().file().session().client()
                                && candidate.found().path().startsWith(approval.folder())
                                && approval.covers(candidate.found().stamp().modified()));
    }

    /** The hinted file as the walk of that folder would spell it, if that is where it really lies. */
    private static Optional<Path> within(Path folder, Hint hint) {
        try {
            Path realFolder = folder.toRealPath();
            return realFile(hint)
                    .filter(file -> file.startsWith(realFolder))
                    .map(file -> folder.resolve(realFolder.relativize(file)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static Optional<Path> realFile(Hint hint) {
        try {
            return hint.transcript() == null || hint.transcript().isEmpty()
                    ? Optional.empty()
                    : Optional.of(Path.of(hint.transcript()).toRealPath());
        } catch (IOException | InvalidPathException e) {
            // At the start of a conversation the file does not exist yet.
            return Optional.empty();
        }
    }
}
