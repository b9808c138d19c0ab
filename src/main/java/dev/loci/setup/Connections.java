package dev.loci.setup;

import dev.loci.Loci;
import dev.loci.capture.Capture;
import dev.loci.clients.Clients;
import dev.loci.clients.HookSettings;
import dev.loci.clients.claude.ClaudeHooks;
import dev.loci.clients.codex.CodexHooks;
import dev.loci.clients.copilot.CopilotHooks;
import dev.loci.clients.gemini.GeminiHooks;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.model.ClientId;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the clients' folders: where the environment puts them now, and where they were when they were approved. */
public final class Connections {
    private static final List<HookSettings> SETTINGS =
            List.of(new ClaudeHooks(), new CodexHooks(), new GeminiHooks(), new CopilotHooks());

    final Environment environment;
    final Home home;
    final Publisher publisher;
    final Consent consent;
    final Capture capture;
    final Installation installation;
    final ClientFiles outfits;
    final Additions additions;
    final Footprint footprint;
    private final Clients clients;

    public Connections(Environment environment, Loci loci) {
        this.environment = environment;
        this.home = loci.home();
        this.publisher = loci.publisher();
        this.consent = loci.consent();
        this.capture = loci.capture();
        this.installation = new Installation(environment, publisher);
        this.outfits = new ClientFiles(environment, installation.hookLauncher(home));
        this.additions = new Additions(home, publisher);
        this.footprint = new Footprint(home, publisher);
        this.clients = loci.clients();
    }

    /**
     * One for each home that the client may have, whether or not it exists. Its usual home is first.
     *
     * @param folder stands in for the working folder, which is where Aider's home is
     */
    List<Connection> current(ClientId client, @Nullable Path folder) {
        Environment there = folder == null
                ? environment
                : new Environment(environment.variables(), folder, environment.platform(), environment.clock());
        return clients.get(client).homes(there).stream()
                .map(path -> at(client, path))
                .toList();
    }

    /** The current ones, and the approved folders that the environment no longer names. */
    List<Connection> known(List<Approval> approvals) {
        return Stream.concat(
                        Stream.of(ClientId.values()).flatMap(client -> current(client, null).stream()),
                        approvals.stream().map(approval -> at(approval.client(), Path.of(approval.folder()))))
                .distinct()
                .sorted(Comparator.comparing(Connection::client))
                .toList();
    }

    Connection at(ClientId client, Path folder) {
        Optional<HookTarget> hooking = SETTINGS.stream()
                .filter(settings -> settings.id() == client)
                .findFirst()
                .map(settings -> new HookTarget(
                        settings,
                        folder,
                        HookCommand.line(
                                installation.hookLauncher(home), client, settings.shell(environment.platform()))));
        return new Connection(client, folder, clients.get(client).transcriptFolders(folder), hooking);
    }
}
