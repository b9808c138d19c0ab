package dev.loci.mcp;

import dev.loci.Loci;
import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.Log;
import dev.loci.model.LociException;
import dev.loci.worker.Program;
import dev.loci.worker.Request;
import dev.loci.worker.WorkerClient;
import dev.loci.worker.WorkerReply;
import dev.loci.worker.WorkerStarter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Gets a tool call carried out: by the worker, which is woken if need be, or failing that in this process. */
record Relay(Environment environment, Optional<Program> program) {
    private static final Duration WAIT_FOR_WORKER = Duration.ofSeconds(5);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

    WorkerReply call(String tool, String arguments) {
        try {
            Home home = Home.locate(environment);
            var request = new Request(new Request.CallTool(tool, arguments), environment);
            Optional<WorkerReply> reply = program.flatMap(running -> throughWorker(home, latest(running), request));
            if (reply.isPresent()) {
                return reply.get();
            }
            // Closed again at once, since this process lives as long as its client. A write that the worker had already
            // made is recognised as a duplicate.
            try (var loci = new Loci(home, new Publisher())) {
                return Tools.call(loci, environment, tool, arguments);
            }
        } catch (LociException | IOException e) {
            return Tools.error(LociException.describe(e));
        }
    }

    private Optional<WorkerReply> throughWorker(Home home, Program worker, Request request) {
        var client = new WorkerClient(home);
        Optional<WorkerReply> reply = client.run(worker, request);
        if (reply.isPresent() || !environment.allowsWorker() || !Files.isDirectory(home.root())) {
            return reply;
        }
        try {
            WorkerStarter.wake(home, environment, worker);
        } catch (IOException e) {
            new Log(home).write("No worker could be started: " + LociException.describe(e));
            return reply;
        }
        for (long start = System.nanoTime();
                reply.isEmpty() && System.nanoTime() - start < WAIT_FOR_WORKER.toNanos(); ) {
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
            reply = client.run(worker, request);
        }
        return reply;
    }

    /** A client can stay open across an upgrade. Were it to wake its own old build, that would send the new worker away. */
    private static Program latest(Program running) {
        Path build = running.launcher().resolveSibling(".").normalize();
        try {
            String id = Files.readString(build.resolveSibling("current")).strip();
            Path launcher = build.resolveSibling(id).resolve(build.relativize(running.launcher()));
            return Files.exists(launcher) ? new Program(launcher, id) : running;
        } catch (IOException notOnAShelf) {
            return running;
        }
    }
}
