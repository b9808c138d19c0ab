package dev.loci.setup;

import dev.loci.clients.Trust;
import dev.loci.home.Approval;
import dev.loci.inbox.Hint;
import dev.loci.inbox.Inbox;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.worker.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of capture, client by client, and what is wrong with it. It changes nothing of Loci's or the clients'. */
public final class CaptureState {
    /** Clients write their last records after their last hook, and some while a long turn runs. */
    private static final Duration LONGEST_QUIET_TURN = Duration.ofHours(6);

    /**
     * One client's folder. Its JSON is a promise to scripts.
     *
     * @param installed whether every hook is in the client's settings, and the program that they name is there
     * @param trusted whether the client will run them; null if there are none, or it could not be asked
     * @param lastDelivery when a hook of this client last reached Loci
     */
    public record ClientState(
            ClientId client,
            String folder,
            boolean found,
            boolean approved,
            boolean paused,
            boolean installed,
            @Nullable Boolean trusted,
            @Nullable Instant lastDelivery,
            @Nullable String lastEvent) {}

    private final Connections connections;
    private final List<ClientState> clients = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<Problem> warnings = new ArrayList<>();

    private CaptureState(Connections connections) {
        this.connections = connections;
    }

    static CaptureState of(Connections connections) throws IOException {
        var state = new CaptureState(connections);
        List<Approval> approvals = List.of();
        try {
            approvals = connections.consent.approvals();
        } catch (LociException e) {
            state.problems.add(new Problem(
                    LociException.describe(e), "Delete that file and run `loci setup`, which asks for consent again."));
        }
        for (Connection connection : connections.known(approvals)) {
            state.examine(connection, connection.approvalAmong(approvals));
        }
        if (approvals.isEmpty() && state.problems.isEmpty()) {
            state.problems.add(new Problem("No client is captured.", "Run `loci setup`."));
        }
        state.examineProgram();
        return state;
    }

    List<ClientState> clients() {
        return List.copyOf(clients);
    }

    List<Problem> problems() {
        return List.copyOf(problems);
    }

    List<Problem> warnings() {
        return List.copyOf(warnings);
    }

    private void examine(Connection connection, Optional<Approval> approval) throws IOException {
        String title = connection.client().title();
        boolean found = Files.isDirectory(connection.folder());
        boolean paused = approval.filter(Approval::paused).isPresent();
        Optional<HookFile> file = read(connection);
        boolean hooked = file.filter(
                        it -> it.eventsWithout(connection.command()).isEmpty())
                .isPresent();
        boolean installed = hooked && connections.installation.serves(connections.home);

        if (approval.isEmpty() && found) {
            warnings.add(new Problem(
                    "%s is not captured from %s.".formatted(title, connection.folder()),
                    "Run `loci setup --client %s`.".formatted(connection.client())));
        } else if (approval.isPresent() && !found) {
            warnings.add(new Problem(
                    "%s's approved folder %s no longer exists.".formatted(title, connection.folder()),
                    "If it has moved, run `loci setup` to approve the new place."));
        } else if (approval.isPresent() && !installed && file.isPresent()) {
            problems.add(new Problem(
                    whyNotInstalled(connection, file.get()),
                    "Run `loci setup --client %s`%s."
                            .formatted(
                                    connection.client(),
                                    connections.current().contains(connection)
                                            ? ""
                                            : " where the client's home is " + connection.folder())));
        }
        if (paused) {
            warnings.add(new Problem(
                    "Capture from %s is paused.".formatted(title),
                    "Run `loci capture resume --client %s`.".formatted(connection.client())));
        }

        Boolean trusted = hooked ? trusted(connection, file.get()) : null;
        Optional<Hint> delivery = new Inbox(connections.home, connections.publisher).lastDelivery(connection.client());
        if (installed && approval.isPresent() && !paused && !Boolean.FALSE.equals(trusted)) {
            examineDeliveries(connection, delivery.map(Hint::time));
        }
        clients.add(new ClientState(
                connection.client(),
                connection.folder().toString(),
                found,
                approval.isPresent(),
                paused,
                installed,
                trusted,
                delivery.map(Hint::time).orElse(null),
                delivery.map(Hint::event).orElse(null)));
    }

    private Optional<HookFile> read(Connection connection) throws IOException {
        try {
            return Optional.of(connection.read());
        } catch (LociException e) {
            problems.add(new Problem(
                    LociException.describe(e),
                    "Correct the file, since %s runs no hook from it either. Then run `loci setup`."
                            .formatted(connection.client().title())));
            return Optional.empty();
        }
    }

    private static String whyNotInstalled(Connection connection, HookFile file) {
        List<String> missing = file.eventsWithout(connection.command());
        if (missing.isEmpty()) {
            return "The hooks in %s name a copy of Loci that is gone.".formatted(file.path());
        }
        return file.ourCommands().stream().allMatch(connection.command()::equals)
                ? "%s lacks Loci's hook for %s.".formatted(file.path(), String.join(", ", missing))
                : "The hooks in %s deliver to another Loci home or installation.".formatted(file.path());
    }

    private @Nullable Boolean trusted(Connection connection, HookFile file) {
        String title = connection.client().title();
        Optional<String> obstacle = file.obstacle();
        if (obstacle.isPresent()) {
            problems.add(new Problem(obstacle.get(), "Make that change, and start %s again.".formatted(title)));
            return false;
        }
        return switch (connection
                .settings()
                .trust(connections.environment, connection.folder(), connection.command()::equals)) {
            case Trust.Trusted() -> true;
            case Trust.Untrusted(String reason, String remedy) -> {
                problems.add(new Problem("%s will not run the hooks: %s.".formatted(title, reason), remedy));
                yield false;
            }
            case Trust.Unknown(String reason) -> {
                warnings.add(new Problem(
                        "%s could not be asked whether it trusts the hooks: %s.".formatted(title, reason),
                        "Start it and look under /hooks."));
                yield null;
            }
        };
    }

    /** Silence proves nothing by itself, but a conversation long after the last hook does. */
    private void examineDeliveries(Connection connection, Optional<Instant> lastDelivery) throws IOException {
        Instant hookedSince = Files.getLastModifiedTime(connection.file()).toInstant();
        Instant limit =
                lastDelivery.filter(hookedSince::isBefore).orElse(hookedSince).plus(LONGEST_QUIET_TURN);
        for (Path folder : connections.transcriptFolders(connection)) {
            Optional<Path> unannounced = writtenAfter(limit, folder);
            if (unannounced.isPresent()) {
                problems.add(
                        new Problem(
                                "%s wrote %s, but no hook reached Loci then."
                                        .formatted(connection.client().title(), unannounced.get()),
                                "Start the client again, since it reads its hooks at the start, and run `loci setup` in case Java has moved. `loci sync` takes what was missed."));
                return;
            }
        }
    }

    private static Optional<Path> writtenAfter(Instant time, Path folder) {
        try (Stream<Path> files = Files.find(
                folder,
                Integer.MAX_VALUE,
                (file, attributes) -> attributes.lastModifiedTime().toInstant().isAfter(time)
                        && file.toString().endsWith(".jsonl"))) {
            return files.findFirst();
        } catch (IOException | UncheckedIOException e) {
            // A folder that cannot be read is the sync's to report.
            return Optional.empty();
        }
    }

    private void examineProgram() throws IOException {
        if (connections.installation.serves(connections.home)) {
            connections.installation.commandProblem().ifPresent(warnings::add);
            Optional<String> running = Program.running().map(Program::buildId);
            if (running.isPresent()
                    && !running.equals(connections.installation.program().map(Program::buildId))) {
                warnings.add(new Problem(
                        "The hooks run another build of Loci than this one, and the two keep replacing each other's worker.",
                        "Run `./loci setup` to install this one."));
            }
        }
    }
}
