package dev.loci.web;

import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.setup.Additions;
import dev.loci.setup.Connections;
import dev.loci.setup.Setup;
import dev.loci.worker.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What connecting a client would change, before a yes. Old history gets a preview and a yes of its own. */
public record ConnectScreen(ClientId client, String folder, String program, String command, Setup.Steps plan) {
    static Response show(Visit visit) throws IOException {
        Setup setup = setup(visit);
        ClientId client = ClientId.parse(visit.text("client"));
        return new Response.Page(
                Section.CONNECTIONS,
                "Connect " + client.title(),
                "connect",
                new ConnectScreen(
                        client,
                        visit.text("folder"),
                        setup.program().toString(),
                        setup.command().toString(),
                        setup.plan()));
    }

    static Response connect(Visit visit) throws IOException {
        Setup setup = setup(visit);
        Program running = Program.running()
                .orElseThrow(() -> LociException.usage(
                        "Start the app with `loci open`, so that it knows which program to install."));
        Setup.Steps done = setup.apply(running, false, visit.warnings::add);
        String problems = Stream.concat(
                        done.clients().stream().map(Setup.Step::problem),
                        done.additions().stream().map(Additions.Step::problem))
                .filter(Objects::nonNull)
                .distinct()
                .collect(Collectors.joining(" "));
        visit.warnings.addAll(setup.advice(done.clients()));
        visit.site.checks.expire();
        // Connecting leaves old history out, until its preview has had a yes.
        visit.site.jobs.offerAlso(done.clients().stream()
                .flatMap(step ->
                        visit.loci.clients().get(step.client()).transcriptFolders(Path.of(step.folder())).stream())
                .toList());
        String title = ClientId.parse(visit.text("client")).title();
        return new Response.Redirect(
                Section.CONNECTIONS.path,
                problems.isEmpty()
                        ? Notice.done(title + " is captured from now on.")
                        : Notice.failed("%s is not fully connected: %s".formatted(title, problems)));
    }

    private static Setup setup(Visit visit) throws IOException {
        if (visit.site.host.demo()) {
            throw LociException.usage("The demo connects to nothing. Run `loci open` to connect your own clients.");
        }
        var connections = new Connections(visit.caller.environment(), visit.loci);
        ClientId client = ClientId.parse(visit.required("client"));
        if (!visit.has("folder")) {
            return new Setup(connections, List.of(client.toString()), null);
        }
        Path folder = visit.existingPath("folder");
        if (!Files.isDirectory(folder)) {
            throw LociException.usage(
                    folder + " is a file, and a client is connected by its folder. Nothing was changed.");
        }
        return new Setup(connections, client, folder);
    }
}
