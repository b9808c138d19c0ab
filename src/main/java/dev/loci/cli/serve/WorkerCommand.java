package dev.loci.cli.serve;

import dev.loci.Loci;
import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.disk.Lock;
import dev.loci.model.LociException;
import dev.loci.web.App;
import dev.loci.worker.Program;
import dev.loci.worker.Worker;
import dev.loci.worker.WorkerClient;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
        description = "Show or stop the background worker.",
        subcommands = {WorkerCommand.Stop.class, WorkerCommand.Run.class})
public final class WorkerCommand extends LociCommand {
    record State(boolean running, @Nullable Long pid) {}

    @Override
    public boolean needsKnownFormat() {
        return false;
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        Long pid = new WorkerClient(invocation.loci().home()).processId().orElse(null);
        if (json) {
            invocation.terminal().printJson(new State(pid != null, pid));
        } else {
            invocation
                    .terminal()
                    .print(
                            pid == null
                                    ? "No worker is running. One starts when it is needed."
                                    : "The worker is running as process " + pid + ".");
        }
        return DONE;
    }

    @Command(name = "stop", description = "End the worker. The next hook or question starts another.")
    static final class Stop extends LociCommand {
        @Override
        public boolean needsKnownFormat() {
            return false;
        }

        @Override
        public int run(Invocation invocation) throws IOException {
            boolean stopped = new WorkerClient(invocation.loci().home()).stop();
            if (json) {
                invocation.terminal().printJson(Map.of("stopped", stopped));
            } else {
                invocation.terminal().print(stopped ? "The worker has stopped." : "No worker was running.");
            }
            return DONE;
        }
    }

    @Command(name = "run", hidden = true, description = "Be the worker. Loci runs this itself.")
    static final class Run extends LociCommand {
        private static final Duration IDLE = Duration.ofMinutes(20);

        @Override
        public int run(Invocation invocation) throws IOException {
            Program program =
                    Program.running().orElseThrow(() -> LociException.usage("Only Loci's launcher can run a worker."));
            Loci loci = invocation.loci();
            try (var app = new App(loci)) {
                var worker = new Worker(loci, new WorkerJobs(loci, app)::run, IDLE);
                Optional<Lock> life = worker.claim();
                if (life.isEmpty()) {
                    return NOTHING_FOUND;
                }
                // The app and other threads outlast the worker's own loop, and closing the index writes too.
                life.get().holdUntilExit();
                app.runIn(new App.Host(worker::used, worker::poke, worker::alone, false));
                worker.run(program.buildId());
                return DONE;
            }
        }
    }
}
