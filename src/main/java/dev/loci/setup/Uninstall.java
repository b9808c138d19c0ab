package dev.loci.setup;

import dev.loci.home.Approval;
import dev.loci.model.LociException;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Undoes setup, and keeps all data. */
public final class Uninstall {
    /**
     * What was removed. Its JSON is a promise to scripts.
     *
     * @param settings the files that Loci's hooks were taken out of
     * @param additions the files that its MCP server, skills and rules were taken out of
     * @param programRemoved false while another Loci home's hooks, or hooks that could not be removed, still need it
     */
    public record Outcome(
            List<String> settings,
            List<String> additions,
            boolean programRemoved,
            List<String> notes,
            List<Problem> problems) {}

    private final Connections connections;

    public Uninstall(Connections connections) {
        this.connections = connections;
    }

    /** A client whose settings cannot be edited keeps its hooks, but without consent they capture nothing. */
    public Outcome run() throws IOException {
        List<Approval> approvals = connections.consent.approvals();
        var edited = new ArrayList<String>();
        var notes = new ArrayList<String>();
        var problems = new ArrayList<Problem>();
        var homeKeys = new HashSet<>(Set.of(Installation.key(connections.home)));

        List<Connection> known = connections.known(approvals);
        for (HookTarget hooking : known.stream()
                .flatMap(connection -> connection.hooking().stream())
                .toList()) {
            try {
                HookFile file = hooking.read();
                file.uninstall(connections.publisher);
                if (!file.ourCommands().isEmpty()) {
                    edited.add(file.path().toString());
                    file.ourCommands().forEach(line -> HookCommand.homeKey(line).ifPresent(homeKeys::add));
                }
                if (file.uninstallCostsApprovals()) {
                    notes.add(
                            "A hook of yours shared a group with Loci's and has moved up, so %s will ask you to approve it again."
                                    .formatted(hooking.settings().id().title()));
                }
            } catch (LociException | IOException e) {
                problems.add(new Problem(
                        LociException.describe(e),
                        "Correct %s and run `loci uninstall` again.".formatted(hooking.file())));
            }
        }
        var usual = new ArrayList<Addition>();
        for (Connection connection : known) {
            usual.addAll(connections.outfits.of(connection.client(), connection.folder()));
            usual.addAll(connections.outfits.onRequest(connection.client(), connection.folder(), null));
        }
        usual.addAll(connections.outfits.ofUnread(ClientFiles.UNREAD, null));
        List<String> additions = connections.additions.undo(usual, problems);
        for (Approval approval : approvals) {
            connections.capture.noteWithheldTurns(approval.client(), Approval.Gap::lasts);
            connections.consent.withdraw(approval.client());
        }
        new WorkerClient(connections.home).stop();
        // The command stays for as long as it has to be run again.
        boolean programRemoved = problems.isEmpty() && removeProgram(homeKeys, notes);
        if (problems.isEmpty()) {
            connections.footprint.clear();
        }
        return new Outcome(edited, additions, programRemoved, notes, problems);
    }

    private boolean removeProgram(Set<String> homeKeys, List<String> notes) throws IOException {
        // This process may run from those jars and opens each only when needed. A search through all opens them now.
        ClassLoader.getSystemResources("META-INF/MANIFEST.MF").asIterator().forEachRemaining(_ -> {});
        Path program = connections.installation.root();
        try {
            if (connections.installation.uninstall(homeKeys)) {
                return true;
            }
            notes.add("The program stays in %s, since another Loci home still uses it.".formatted(program));
        } catch (IOException e) {
            // Windows does not delete files that are in use.
            notes.add("The program could not be removed (%s). You can delete %s."
                    .formatted(LociException.describe(e), program));
        }
        return false;
    }
}
