package dev.loci.web;

import dev.loci.capture.Permission;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.setup.Additions;
import dev.loci.setup.Connections;
import dev.loci.setup.Setup;
import dev.loci.worker.Program;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What connecting a client would change, before a yes. Old history gets a preview and a yes of its own. */
public record ConnectScreen(ClientId client, String program, String command, Setup.Steps plan) {
    static Response show(Visit visit) throws IOException {
        Setup setup = setup(visit);
        ClientId client = ClientId.parse(visit.text("client"));
        return new Response.Page(
                Section.CONNECTIONS,
                "Connect " + client.title(),
                "connect",
                new ConnectScreen(
                        client, setup.program().toString(), setup.command().toString(), setup.plan()));
    }

    static Response connect(Visit visit) throws IOException {
        Setup setup = setup(visit);
        Program running = Program.running()
                .orElseThrow(() -> LociException.usage(
                        "Start the app with `loci open`, so that it knows which program to install."));
        Setup.Steps done = setup.apply(running, false, visit.warnings::add);
        Stream.concat(
                        done.clients().stream().map(Setup.Step::problem),
                        done.additions().stream().map(Additions.Step::problem))
                .filter(Objects::nonNull)
                .forEach(visit.warnings::add);
        visit.warnings.addAll(setup.advice(done.clients()));
        visit.site.checks.expire();
        if (!(visit.site.jobs.state() instanceof Jobs.Running)) {
            // Connecting leaves old history out, until this preview has had its yes.
            ConnectionsScreen.preview(visit, Permission.DECLINED_HISTORY);
        }
        return new Response.Redirect(
                Section.CONNECTIONS.path, ClientId.parse(visit.text("client")).title() + " is captured from now on.");
    }

    private static Setup setup(Visit visit) throws IOException {
        if (visit.site.host.demo()) {
            throw LociException.usage("The demo connects to nothing. Run `loci open` to connect your own clients.");
        }
        return new Setup(
                new Connections(visit.caller.environment(), visit.loci), List.of(visit.required("client")), null);
    }
}
