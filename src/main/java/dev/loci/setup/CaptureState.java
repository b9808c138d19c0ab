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

    private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

    /**
     * One client's folder. Its JSON is a promise to scripts.
     *
     * @param takesHooks if not, its conversations are found by scanning alone
     * @param server whether the client has Loci's MCP server; null if setup gives it none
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
            boolean takesHooks,
            boolean installed,
            @Nullable Boolean trusted,
            @Nullable Boolean server,
            @Nullable Instant lastDelivery,
            @Nullable String lastEvent) {}

    private record HookState(boolean installed, @Nullable Boolean trusted) {}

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
            Optional<Approval> approval = connection.approvalAmong(approvals);
            if (approval.isPresent() || connection.isInUse()) {
                state.examine(connection, approval);
            }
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
        if (approval.isEmpty() && found) {
            warnings.add(new Problem(
                    "%s is not captured from %s.".formatted(title, connection.folder()), setUpAgain(connection)));
        } else if (approval.isPresent() && !found) {
            warnings.add(new Problem(
                    "%s's approved folder %s no longer exists.".formatted(title, connection.folder()),
                    "If it has moved, run `loci setup` to approve the new place."));
        }
        if (paused) {
            warnings.add(new Problem(
                    "Capture from %s is paused.".formatted(title),
                    "Run `loci capture resume --client %s`.".formatted(connection.client())));
        }
        Optional<Hint> delivery = new Inbox(connections.home, connections.publisher).lastDelivery(connection.client());
        boolean expected = approval.isPresent() && found;
        var hooks = new HookState(false, null);
        if (connection.hooking().isPresent()) {
            HookTarget hooking = connection.hooking().get();
            hooks = examineHooks(connection, hooking, expected);
            if (hooks.installed() && expected && !paused && !Boolean.FALSE.equals(hooks.trusted())) {
                examineDeliveries(connection, hooking, delivery.map(Hint::time));
            }
        }
        clients.add(new ClientState(
                connection.client(),
                connection.folder().toString(),
                found,
                approval.isPresent(),
                paused,
                connection.hooking().isPresent(),
                hooks.installed(),
                hooks.trusted(),
                examineServer(
                        connection,
                        expected && (hooks.installed() || connection.hooking().isEmpty())),
                delivery.map(Hint::time).orElse(null),
                delivery.map(Hint::event).orElse(null)));
    }

    private HookState examineHooks(Connection connection, HookTarget hooking, boolean expected) throws IOException {
        HookFile file;
        try {
            file = hooking.read();
        } catch (LociException e) {
            problems.add(new Problem(
                    LociException.describe(e),
                    "Correct the file, since %s runs no hook from it either. Then run `loci setup`."
                            .formatted(connection.client().title())));
            return new HookState(false, null);
        }
        boolean hooked = file.eventsWithout(hooking.command()).isEmpty();
        boolean installed = hooked && connections.installation.serves(connections.home);
        if (expected && !installed) {
            problems.add(new Problem(whyNotInstalled(hooking, file), setUpAgain(connection)));
        }
        return new HookState(installed, hooked ? trusted(hooking, file) : null);
    }

    /**
     * Null if setup gives this client no server. A missing one is only a warning, since capture does not need it.
     *
     * @param warn false while something else already calls for a setup
     */
    private @Nullable Boolean examineServer(Connection connection, boolean warn) {
        ClientFiles outfits = connections.outfits;
        Stream<Addition> given = Stream.concat(
                outfits.of(connection.client(), connection.folder()).stream(),
                outfits.onRequest(connection.client(), connection.folder(), null).stream()
                        .filter(connections.additions::wasMade));
        List<Additions.Step> servers = given.filter(addition -> addition.kind() == Additions.Kind.SERVER)
                .map(addition -> connections.additions.make(addition, false))
                .toList();
        for (Additions.Step server : warn ? servers : List.<Additions.Step>of()) {
            String fault = switch (server.change()) {
                case PRESENT -> "";
                case ADD -> "%s lacks its entry.".formatted(server.path());
                case UPDATE -> "The entry in %s starts another Loci home or installation.".formatted(server.path());
                case TAKEN -> "%s has another server named loci; rename that first.".formatted(server.path());
                case REFUSED -> String.valueOf(server.problem());
            };
            if (!fault.isEmpty()) {
                warnings.add(new Problem(
                        "%s does not have Loci's MCP server. %s".formatted(server.title(), fault),
                        setUpAgain(connection)));
            }
        }
        return servers.isEmpty()
                ? null
                : servers.stream().allMatch(server -> server.change() == Additions.Change.PRESENT);
    }

    private String setUpAgain(Connection connection) {
        return "Run `loci setup --client %s`%s."
                .formatted(
                        connection.client(),
                        connections.current(connection.client(), null).contains(connection)
                                ? ""
                                : " where the client's home is " + connection.folder());
    }

    private static String whyNotInstalled(HookTarget hooking, HookFile file) {
        List<String> missing = file.eventsWithout(hooking.command());
        if (missing.isEmpty()) {
            return "The hooks in %s name a copy of Loci that is gone.".formatted(file.path());
        }
        return file.ourCommands().stream().allMatch(hooking.command()::equals)
                ? "%s lacks Loci's hook for %s.".formatted(file.path(), String.join(", ", missing))
                : "The hooks in %s deliver to another Loci home or installation.".formatted(file.path());
    }

    private @Nullable Boolean trusted(HookTarget hooking, HookFile file) {
        String title = hooking.settings().id().title();
        Optional<String> obstacle = file.obstacle();
        if (obstacle.isPresent()) {
            problems.add(new Problem(obstacle.get(), "Make that change, and start %s again.".formatted(title)));
            return false;
        }
        return switch (hooking.settings().trust(connections.environment, hooking.folder(), hooking.command()::equals)) {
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
    private void examineDeliveries(Connection connection, HookTarget hooking, Optional<Instant> lastDelivery)
            throws IOException {
        Instant hookedSince = Files.getLastModifiedTime(hooking.file()).toInstant();
        Instant limit =
                lastDelivery.filter(hookedSince::isBefore).orElse(hookedSince).plus(LONGEST_QUIET_TURN);
        for (Path folder : connection.transcriptFolders()) {
            Optional<Path> unannounced = writtenBetween(
                    limit, connections.environment.clock().instant().plus(CLOCK_SKEW), folder);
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

    /** A time that has yet to come is a wrong clock's, and says nothing of hooks. */
    private static Optional<Path> writtenBetween(Instant time, Instant now, Path folder) {
        try (Stream<Path> files = Files.find(
                folder,
                Integer.MAX_VALUE,
                (file, attributes) -> attributes.lastModifiedTime().toInstant().isAfter(time)
                        && attributes.lastModifiedTime().toInstant().isBefore(now)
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
