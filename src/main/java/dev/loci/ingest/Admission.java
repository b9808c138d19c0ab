package dev.loci.ingest;

import static java.util.Objects.requireNonNullElse;

import dev.loci.clients.Origin;
import dev.loci.home.Projects;
import dev.loci.model.Project;
import dev.loci.vault.Exclusions;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps forgotten sessions, and those of excluded projects and folders, out of the vault. */
final class Admission {
    private Admission() {}

    static List<Candidate> of(List<Candidate> candidates, Vault vault, Report report) throws IOException {
        Tombstones tombstones = vault.tombstones();
        Set<String> excluded = excludedSessions(candidates, vault);
        if (excluded.isEmpty() && tombstones.items().isEmpty()) {
            return candidates;
        }
        List<Candidate> admitted = candidates.stream()
                .filter(candidate -> tombstones.over(candidate.origin().file()).isEmpty()
                        && Exclusions.sessionsOf(candidate.origin().file()).noneMatch(excluded::contains))
                .toList();
        report.leftOut(candidates.size() - admitted.size());
        return admitted;
    }

    private static Set<String> excludedSessions(List<Candidate> candidates, Vault vault) throws IOException {
        Exclusions exclusions = vault.exclusions();
        if (exclusions.excludesNothing()) {
            return Set.of();
        }
        Map<String, String> renamed = vault.projectNames();
        Map<List<String>, Project> projects = new HashMap<>();
        Set<String> sessions = new HashSet<>(exclusions.sessions());
        for (Candidate candidate : candidates) {
            Origin origin = candidate.origin();
            String folder = requireNonNullElse(origin.folder(), "");
            Project project = projects.computeIfAbsent(
                    List.of(folder, requireNonNullElse(origin.remote(), "")),
                    _ -> Projects.of(folder, origin.remote()));
            if (exclusions.cover(
                    project, renamed, origin.folder(), candidate.found().path().toString())) {
                sessions.add(origin.file().session().toString());
            }
        }
        if (sessions.size() > exclusions.sessions().size()) {
            vault.storeExclusions(new Exclusions(exclusions.projects(), exclusions.folders(), List.copyOf(sessions)));
        }
        return sessions;
    }
}
