package dev.loci.setup;

import dev.loci.app.Loci;
import dev.loci.clients.Clients;
import dev.loci.clients.HookSettings;
import dev.loci.clients.claude.ClaudeHooks;
import dev.loci.clients.codex.CodexHooks;
import dev.loci.disk.Publisher;
import dev.loci.home.Approval;
import dev.loci.home.Consent;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds the clients' folders: where the environment puts them now, and where they were when they were approved. */
public final class Connections {
    private static final List<HookSettings> SETTINGS = List.of(new ClaudeHooks(), new CodexHooks());

    final Environment environment;
    final Home home;
    final Publisher publisher;
    final Consent consent;
    final Installation installation;
    final Outfits outfits;
    final Additions additions;
    private final Clients clients;

    public Connections(Environment environment, Loci loci) {
        this.environment = environment;
        this.home = loci.home();
        this.publisher = loci.publisher();
        this.consent = loci.consent();
        this.installation = new Installation(environment, publisher);
        this.outfits = new Outfits(environment, installation.hookLauncher(home));
        this.additions = new Additions(home, publisher);
        this.clients = loci.clients();
    }

    /** One for each client that takes hooks, whether or not its folder exists. */
    List<Connection> current() {
        return SETTINGS.stream()
                .map(settings -> at(settings, clients.get(settings.id()).home(environment)))
                .toList();
    }

    /** The current ones, and the approved folders that the environment no longer names. */
    List<Connection> known(List<Approval> approvals) {
        Stream<Connection> approved = SETTINGS.stream()
                .flatMap(settings -> approvals.stream()
                        .filter(approval -> approval.client() == settings.id())
                        .map(approval -> at(settings, Path.of(approval.folder()))));
        return Stream.concat(current().stream(), approved)
                .distinct()
                .sorted(Comparator.comparing(Connection::client))
                .toList();
    }

    List<Path> transcriptFolders(Connection connection) {
        return clients.get(connection.client()).transcriptFolders(connection.folder());
    }

    private Connection at(HookSettings settings, Path folder) {
        String command = HookCommand.line(
                installation.hookLauncher(home), settings.id(), settings.shell(environment.platform()));
        return new Connection(settings, folder, command);
    }
}
