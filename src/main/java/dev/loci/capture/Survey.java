package dev.loci.capture;

import static java.util.Objects.requireNonNull;

import dev.loci.clients.Clients;
import dev.loci.home.Home;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What an import would take, found without changing anything. */
public final class Survey {
    private static final Set<String> NEVER_ENTERED = Set.of(".git", "node_modules");

    /**
     * One client's files under one of the surveyed paths. Its JSON is a promise to scripts.
     *
     * @param from when the oldest of them was last written
     */
    public record Line(
            ClientId client, String source, int sessions, int files, long bytes, Instant from, Instant until) {}

    private final List<Line> lines = new ArrayList<>();
    private final Map<String, CandidateFile> candidates = new TreeMap<>();
    private final Set<Path> paths = new HashSet<>();
    private final Report report = new Report();
    private final Permission permission;

    /** Passes on the files that the person's consent covers. */
    @FunctionalInterface
    interface Gate {
        List<CandidateFile> consented(List<CandidateFile> candidates, Report report) throws IOException;
    }

    private Survey(Permission permission) {
        this.permission = permission;
    }

    Permission permission() {
        return permission;
    }

    /** Walks the paths, hidden folders included. Of a client's home, only the transcript folders are entered. */
    static Survey of(List<Path> roots, Clients clients, Home home, Permission permission, Gate gate, Progress progress)
            throws IOException {
        var survey = new Survey(permission);
        for (Path root : roots) {
            var walk = new Walk(folder -> mayEnter(folder, clients, home), true, survey.report::problem);
            walk.add(root);
            List<FoundFile> files = walk.found().stream()
                    .filter(found -> !survey.holds(found.path()))
                    .toList();
            List<CandidateFile> found =
                    Identification.forImport(clients, survey.report).of(files, _ -> false, root, progress);
            found.forEach(candidate -> survey.paths.add(candidate.found().path()));
            Set<String> covered = gate.consented(found, survey.report).stream()
                    .map(CandidateFile::name)
                    .collect(Collectors.toSet());
            survey.add(
                    root,
                    clients,
                    found.stream()
                            .filter(candidate -> covered.contains(candidate.name()))
                            .toList());
        }
        return survey;
    }

    public List<Line> lines() {
        return Collections.unmodifiableList(lines);
    }

    /** So far: the files that were skipped, and the problems met on the way. */
    public Report report() {
        return report;
    }

    public boolean holds(Path file) {
        return paths.contains(file);
    }

    List<CandidateFile> candidates() {
        return List.copyOf(candidates.values());
    }

    private void add(Path root, Clients clients, List<CandidateFile> found) {
        Map<ClientId, List<CandidateFile>> byClient = new EnumMap<>(ClientId.class);
        for (CandidateFile candidate : found) {
            if (candidates.putIfAbsent(candidate.name(), candidate) != null) {
                continue;
            }
            byClient.computeIfAbsent(candidate.origin().file().session().client(), _ -> new ArrayList<>())
                    .add(candidate);
        }
        byClient.forEach((client, files) -> {
            List<Instant> times = files.stream()
                    .map(file -> LastWritten.of(file, clients).truncatedTo(ChronoUnit.SECONDS))
                    .sorted()
                    .toList();
            long bytes = files.stream()
                    .mapToLong(file -> file.found().stamp().size())
                    .sum();
            lines.add(new Line(
                    client, root.toString(), sessions(files), files.size(), bytes, times.getFirst(), times.getLast()));
        });
    }

    /** A subagent whose parent is not among the files is a session of its own. */
    private static int sessions(List<CandidateFile> files) {
        List<FileId> transcripts = files.stream()
                .map(file -> file.origin().file())
                .filter(FileId::transcript)
                .toList();
        Set<String> present = transcripts.stream().map(id -> id.session().id()).collect(Collectors.toSet());
        return (int) transcripts.stream()
                .filter(id -> id.parent() == null || !present.contains(id.parent()))
                .map(FileId::session)
                .distinct()
                .count();
    }

    private static boolean mayEnter(Path folder, Clients clients, Home home) {
        Path parent = requireNonNull(folder.getParent());
        if (NEVER_ENTERED.contains(String.valueOf(folder.getFileName()))
                || folder.equals(home.root())
                || clients.all().stream().anyMatch(client -> client.isOffLimits(folder))) {
            return false;
        }
        // Its other folders hold credentials, plugins and copies of the user's own files.
        return clients.all().stream()
                .filter(client -> parent.endsWith("." + client.id()))
                .map(client -> client.transcriptFolders(parent))
                .allMatch(
                        folders -> folders.contains(folder) || folders.stream().noneMatch(Files::isDirectory));
    }
}
