package dev.loci.capture;

import dev.loci.clients.Client;
import dev.loci.clients.Clients;
import dev.loci.home.Approval;
import dev.loci.inbox.Hint;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The files in the folders that are being captured. Links below an approved folder are never followed. */
final class Scan {
    private final Clients clients;
    private final List<Approval> approvals;
    private final Report report;

    Scan(Clients clients, List<Approval> approvals, Report report) {
        this.clients = clients;
        this.approvals = approvals;
        this.report = report;
    }

    /** Walks the approved folders. A hint never has its file read, but one that points elsewhere is reported. */
    List<FoundFile> files(List<Hint> hints) {
        Set<Hint> strays = new LinkedHashSet<>(hints);
        List<FoundFile> covered = new ArrayList<>();
        for (Approval approval : approvals) {
            Client client = clients.get(approval.client());
            for (Path folder : client.transcriptFolders(Path.of(approval.folder()))) {
                strays.removeIf(hint -> hint.client() == approval.client() && liesIn(folder, hint));
            }
            covered.addAll(approval.paused() ? List.of() : filesOf(approval));
        }
        strays.stream()
                .filter(hint -> realFile(hint).isPresent())
                .forEach(hint -> report.problem(
                        "A %s hook named %s, which is outside the approved folders. It was not read; `loci setup` approves a folder."
                                .formatted(hint.client().title(), hint.transcript())));
        return covered;
    }

    List<FoundFile> filesOf(Approval approval) {
        Client client = clients.get(approval.client());
        var walk = new Walk(within -> !client.isOffLimits(within), false, report::unreadable);
        client.transcriptFolders(Path.of(approval.folder())).forEach(walk::add);
        return walk.found();
    }

    private static boolean liesIn(Path folder, Hint hint) {
        try {
            Path realFolder = folder.toRealPath();
            return realFile(hint).filter(file -> file.startsWith(realFolder)).isPresent();
        } catch (IOException e) {
            return false;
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
