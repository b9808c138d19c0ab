package dev.loci.cli.serve;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.disk.Json;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.model.LociException;
import dev.loci.web.App;
import dev.loci.web.Browser;
import dev.loci.worker.Program;
import dev.loci.worker.Request;
import dev.loci.worker.WorkerClient;
import dev.loci.worker.WorkerReply;
import dev.loci.worker.WorkerStarter;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {"Open the app.", "The worker serves it, to this computer alone, for as long as a page is open."})
public final class OpenCommand extends LociCommand {

    private static final Duration TIME_TO_START = Duration.ofSeconds(40);

    @Option(names = "--print-url", description = "Print the address, with its token, and start no browser.")
    boolean printUrl;

    @Option(names = "--foreground", description = "Serve from this process, until Ctrl-C, and not from the worker.")
    boolean foreground;

    @Override
    public int run(Invocation invocation) throws IOException {
        if (foreground) {
            var app = new App(invocation.loci());
            present(app.open(invocation.environment()), printUrl, json, invocation);
            return serveUntilEnded(invocation);
        }
        present(fromWorker(invocation), printUrl, json, invocation);
        return DONE;
    }

    static void present(App.Entrance entrance, boolean onlyPrint, boolean json, Invocation invocation)
            throws IOException {
        Terminal terminal = invocation.terminal();
        boolean shown = !onlyPrint && Browser.show(entrance.onceUrl(), invocation.environment());
        if (!onlyPrint) {
            terminal.tell(
                    shown
                            ? "If no window appears, open this address:"
                            : "No browser could be started. Open this address:");
        }
        if (json) {
            terminal.printJson(Map.of("url", entrance.url()));
        } else {
            terminal.print(entrance.url());
        }
        terminal.out().flush();
    }

    static int serveUntilEnded(Invocation invocation) throws IOException {
        invocation.terminal().tell("Ctrl-C ends it.");
        new Semaphore(0).acquireUninterruptibly();
        return DONE;
    }

    private static App.Entrance fromWorker(Invocation invocation) throws IOException {
        Environment environment = invocation.environment();
        Home home = invocation.loci().home().create();
        Program program = Program.running()
                .orElseThrow(() -> LociException.usage("Only Loci's launcher can start a worker. Add --foreground."));
        var request = new Request(new Request.OpenApp(), environment);
        long deadline = System.nanoTime() + TIME_TO_START.toNanos();
        do {
            Optional<WorkerReply> reply = new WorkerClient(home).run(program, request);
            if (reply.isPresent() && reply.get().status() != DONE) {
                throw LociException.failure(
                        "The app could not be started: " + reply.get().err());
            }
            if (reply.isPresent()) {
                return Json.MAPPER.readValue(reply.get().out(), App.Entrance.class);
            }
            if (environment.variable("LOCI_WORKER").orElse("").equals("off")) {
                throw LociException.usage(
                        "LOCI_WORKER=off forbids the worker that serves the app. Unset it, or add --foreground.");
            }
            WorkerStarter.wake(home, environment, program);
            LockSupport.parkNanos(100_000_000);
        } while (System.nanoTime() - deadline < 0);
        throw LociException.failure(
                "The worker did not answer; %s may say why. Run `loci worker stop` and try again, or add --foreground."
                        .formatted(home.path(HomeFile.LOG)));
    }
}
