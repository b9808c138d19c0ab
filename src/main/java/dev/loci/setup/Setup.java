package dev.loci.setup;

import static java.util.Objects.requireNonNull;

import dev.loci.home.Approval;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.worker.Program;
import dev.loci.worker.WorkerStarter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of {@code loci setup}: what it would do, found without changing anything, and then doing it. */
public final class Setup {
    /** What setup does to a client's hooks. */
    public enum Hooks {
        ADD,
        /** They deliver to another Loci home or installation, and will be pointed at this one. */
        REDIRECT,
        PRESENT,
        REFUSED,
        /** The client takes none. */
        NONE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * One client's part. Its JSON is a promise to scripts.
     *
     * @param settings the file of its hooks, if it takes any
     * @param approved whether the folder had the user's consent before this run
     * @param backup of the settings, once they have been changed
     * @param problem why the hooks cannot be added, or will not run
     */
    public record Step(
            ClientId client,
            String folder,
            @Nullable String settings,
            boolean approved,
            Hooks hooks,
            @Nullable String backup,
            @Nullable String problem) {}

    /** What happens to the hooks of each client, and to every other file. */
    public record Steps(List<Step> clients, List<Additions.Step> additions) {}

    private final Connections connections;
    private final List<Connection> chosen;
    private final List<String> named;
    private final @Nullable Path repository;
    private final List<Approval> approvals;

    /**
     * @param named the tools that the user asked for; if none, the clients that are in use
     * @param repository where to write the named tools' rules files too
     */
    public Setup(Connections connections, List<String> named, @Nullable Path repository) throws IOException {
        this.connections = connections;
        this.repository = repository;
        this.approvals = connections.consent.approvals();
        this.named = named.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
        List<String> known = Stream.concat(
                        Stream.of(ClientId.values()).map(ClientId::toString), ClientFiles.UNREAD.stream())
                .toList();
        for (String name : this.named) {
            if (!known.contains(name)) {
                throw LociException.usage(
                        "'%s' is not a client that can be set up. Choose from %s.".formatted(name, known));
            }
        }
        this.chosen = Stream.of(ClientId.values())
                .filter(client -> named.isEmpty() || isNamed(client))
                .flatMap(client -> choose(connections.current(client, repository)).stream())
                .toList();
        if (repository != null && ClientFiles.WITH_RULES.stream().noneMatch(this.named::contains)) {
            throw LociException.usage("--repository goes with a --client out of %s.".formatted(ClientFiles.WITH_RULES));
        }
        if (repository != null && !Files.isDirectory(repository)) {
            throw LociException.usage(repository + " is not a folder, so nothing was changed.");
        }
    }

    /** For one folder of one client, wherever the environment puts its home. */
    public Setup(Connections connections, ClientId client, Path folder) throws IOException {
        this.connections = connections;
        this.repository = null;
        this.approvals = connections.consent.approvals();
        this.named = List.of(client.toString());
        this.chosen = List.of(connections.at(client, folder));
    }

    /** Those of a client's homes that are in use. A client that was asked for gets its usual one if none is. */
    private List<Connection> choose(List<Connection> homes) {
        List<Connection> inUse = homes.stream().filter(Connection::isInUse).toList();
        return inUse.isEmpty() && !named.isEmpty() ? List.of(homes.getFirst()) : inUse;
    }

    private boolean isNamed(ClientId client) {
        return named.contains(client.toString());
    }

    public Path program() {
        return connections.installation.root();
    }

    public Path command() {
        return connections.installation.command();
    }

    public Steps plan() {
        return new Steps(
                chosen.stream().map(connection -> connect(connection, false)).toList(), add(false));
    }

    /** The history that a yes would take. A folder that was approved before keeps the answer given then. */
    public List<Path> historyFolders() {
        return chosen.stream()
                .filter(connection -> connection.approvalAmong(approvals).isEmpty())
                .flatMap(connection -> connection.transcriptFolders().stream())
                .filter(Files::exists)
                .toList();
    }

    /**
     * Installs the running program, records consent and adds the hooks, in that order, so that a hook never fires before
     * it can work. Settings that cannot be edited cost only that client's hooks. The next sync takes the history.
     */
    public Steps apply(Program running, boolean withHistory, Consumer<String> warnings) throws IOException {
        Instant now = connections.environment.clock().instant();
        connections.footprint.note(Stream.of(
                        Stream.of(command()),
                        chosen.stream()
                                .flatMap(connection -> connection.hooking().stream())
                                .map(HookTarget::file),
                        wanted().stream().map(Addition::file))
                .flatMap(paths -> paths)
                .toList());
        connections.installation.install(
                Build.in(requireNonNull(running.launcher().getParent())), connections.home, warnings);
        var steps = new ArrayList<Step>();
        for (Connection connection : chosen) {
            boolean isNew = connections.consent.approve(
                    withHistory
                            ? Approval.withHistory(connection.client(), connection.folder())
                            : Approval.fromNowOn(connection.client(), connection.folder(), now));
            if (isNew && !withHistory) {
                connections.capture.noteWithheldTurns(connection.client(), Approval.Gap::isDeclinedHistory);
            }
            steps.add(connect(connection, true));
        }
        return new Steps(steps, add(true));
    }

    private List<Additions.Step> add(boolean write) {
        return wanted().stream()
                .map(addition -> connections.additions.make(addition, write))
                .toList();
    }

    private List<Addition> wanted() {
        var wanted = new ArrayList<Addition>();
        for (Connection connection : chosen) {
            boolean hasSkills = connection.client() == ClientId.CLAUDE && ClaudePlugin.isEnabledIn(connection.folder());
            connections.outfits.of(connection.client(), connection.folder()).stream()
                    .filter(addition -> !hasSkills
                            || addition.kind() != Additions.Kind.SKILL
                            || connections.additions.wasMade(addition))
                    .forEach(wanted::add);
            if (isNamed(connection.client())) {
                wanted.addAll(connections.outfits.onRequest(connection.client(), connection.folder(), repository));
            }
        }
        wanted.addAll(connections.outfits.ofUnread(named, repository));
        // Several clients share a folder of skills.
        Set<List<Object>> seen = new HashSet<>();
        wanted.removeIf(addition -> !seen.add(List.of(addition.file(), addition.kind())));
        return wanted;
    }

    /** Starts the worker from the installed copy, which a moved checkout cannot break. It replaces one of an older build. */
    public void wakeWorker() throws IOException {
        Optional<Program> installed = connections.installation.program();
        if (installed.isPresent() && !chosen.isEmpty()) {
            WorkerStarter.wake(connections.home, connections.environment, installed.get());
        }
    }

    /** What is left for the user to do after these steps. */
    public List<String> advice(List<Step> done) throws IOException {
        var advice = new ArrayList<String>();
        for (Connection connection : chosen) {
            boolean changed = done.stream()
                    .anyMatch(step -> step.client() == connection.client()
                            && (step.hooks() == Hooks.ADD || step.hooks() == Hooks.REDIRECT));
            if (changed && connection.hooking().orElseThrow().settings().approvesByPosition()) {
                advice.add(
                        "%s runs no hook until you approve it: start it, and approve Loci's when it asks or under /hooks."
                                .formatted(connection.client().title()));
            }
            if (connection.approvalAmong(approvals).filter(Approval::paused).isPresent()) {
                advice.add("Capture from %s is still paused; `loci capture resume` ends that."
                        .formatted(connection.client().title()));
            }
        }
        if (isNamed(ClientId.CURSOR) && repository == null) {
            advice.add(
                    "Cursor reads rules files only in a project. `loci setup --client cursor --repository .` writes one.");
        }
        if (chosen.stream().anyMatch(connection -> connection.client() == ClientId.AIDER)) {
            advice.add(
                    "Aider keeps a history in each repository. Run `loci setup --client aider` in any other that is to be captured.");
        }

        connections.installation.commandProblem().ifPresent(problem -> advice.add(problem.toString()));
        return advice;
    }

    private Step connect(Connection connection, boolean write) {
        if (connection.hooking().isEmpty()) {
            return step(connection, Hooks.NONE, null, null);
        }
        HookTarget hooking = connection.hooking().get();
        try {
            HookFile file = hooking.read();
            Hooks hooks = file.eventsWithout(hooking.command()).isEmpty()
                    ? Hooks.PRESENT
                    : file.ourCommands().stream().allMatch(hooking.command()::equals) ? Hooks.ADD : Hooks.REDIRECT;
            Optional<Path> backup = write ? file.install(hooking.command(), connections.publisher) : Optional.empty();
            return step(
                    connection,
                    hooks,
                    backup.map(Path::toString).orElse(null),
                    file.obstacle().orElse(null));
        } catch (LociException | IOException e) {
            return step(connection, Hooks.REFUSED, null, LociException.describe(e));
        }
    }

    private Step step(Connection connection, Hooks hooks, @Nullable String backup, @Nullable String problem) {
        return new Step(
                connection.client(),
                connection.folder().toString(),
                connection.hooking().map(hooking -> hooking.file().toString()).orElse(null),
                connection.approvalAmong(approvals).isPresent(),
                hooks,
                backup,
                problem);
    }
}
