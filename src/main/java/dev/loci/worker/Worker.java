package dev.loci.worker;

import static java.util.Objects.requireNonNull;

import dev.loci.Loci;
import dev.loci.capture.Capture;
import dev.loci.disk.Lock;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.Log;
import dev.loci.model.Cancellation;
import dev.loci.model.Progress;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** The worker's own side: it answers on the socket while a {@link SyncSchedule} captures. */
public final class Worker {
    /** A predecessor that has been sent away may have an import to finish. */
    private static final Duration WAIT_FOR_PREDECESSOR = Duration.ofSeconds(15);

    private final Loci loci;
    private final Function<Request, WorkerReply> commands;
    private final Log log;
    private final WorkerLock life;
    private final SyncSchedule watch;
    private final CompletableFuture<Chores> chores = new CompletableFuture<>();

    /** {@code idle} is how long it stays when nothing happens. */
    public Worker(Loci loci, Function<Request, WorkerReply> commands, Duration idle) {
        this.loci = loci;
        this.commands = commands;
        this.log = new Log(loci.home());
        this.life = new WorkerLock(loci.home());
        this.watch = new SyncSchedule(loci, log, idle);
    }

    /**
     * Takes the home, unless it is gone or another worker has it. To whoever stops the worker, a free lock means that nothing more is
     * written, so hold it for as long as any thread may write.
     */
    public Optional<Lock> claim() throws IOException {
        if (!Files.isDirectory(loci.home().root())) {
            return Optional.empty();
        }
        Optional<Lock> lock = Lock.tryAcquire(life.lockFile(), WAIT_FOR_PREDECESSOR);
        if (lock.isEmpty()) {
            life.noteStarted();
        }
        return lock;
    }

    /** Serves the home that it has {@linkplain #claim claimed} until it is stopped, idle or homeless. */
    public void run(String buildId) throws IOException {
        Home home = loci.home();
        finishEarlierWork();
        Sockets.cleanUp(home);
        Sockets.prepare(home, loci.publisher());
        Path socket = Sockets.of(home, buildId);
        try (var server =
                ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket), 256)) {
            life.noteRunning();
            Thread.ofPlatform().daemon().name("listener").start(() -> listen(server));
            BooleanSupplier homeExists = () -> Files.exists(socket) && Files.exists(life.lockFile());
            try (var started = new Chores(loci, log, homeExists, watch::used);
                    var _ = new LinkSchedule(loci, log, started)) {
                chores.complete(started);
                watch.run(homeExists, started::changed);
                life.noteEnding();
            }
        } finally {
            Files.deleteIfExists(socket);
            if (!socket.startsWith(home.root())) {
                Files.deleteIfExists(requireNonNull(socket.getParent()));
            }
        }
        // A hook that saw the socket just before it went has started no successor.
        watch.finish();
    }

    /** It waits for a run that is under way, or this worker could hold on to what that is removing. */
    private void finishEarlierWork() {
        try {
            var caller = new Caller(Environment.ofProcess(), Progress.SILENT, log::write);
            loci.forgetting().catchUp(caller, Capture.PATIENT);
            loci.requireKnownFormat();
            loci.memories().catchUp(caller);
            loci.decisions().removeFormerCopies(caller, false);
        } catch (IOException | RuntimeException e) {
            log.write("What an earlier process left unfinished could not be finished", e);
        }
    }

    /** Puts off its ending for idleness. */
    public void used() {
        watch.used();
    }

    /** Does the work while no other job runs and nothing is derived, as forgetting needs it. */
    public void alone(Runnable work) {
        chores.join().alone(work);
    }

    /** Has it sync, and compose the briefs again. */
    public void poke() {
        watch.poke();
    }

    private void listen(ServerSocketChannel server) {
        while (server.isOpen()) {
            try {
                SocketChannel caller = server.accept();
                Thread.ofPlatform().daemon().start(() -> serve(caller));
            } catch (IOException e) {
                if (server.isOpen()) {
                    log.write("The worker cannot accept callers", e);
                    watch.stop();
                    return;
                }
            }
        }
    }

    private void serve(SocketChannel caller) {
        try (caller) {
            var in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(caller)));
            switch (in.read()) {
                case WorkerProtocol.POKE -> watch.poke();
                case WorkerProtocol.STOP -> watch.stop();
                case WorkerProtocol.RUN ->
                    answer(
                            Request.read(in),
                            new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(caller))));
                default -> {}
            }
        } catch (IOException callerLeft) {
            // It does the work itself.
        } catch (InterruptedException | ExecutionException e) {
            log.write("A command failed in the worker, so its caller runs it", e);
        }
    }

    private void answer(Request request, DataOutputStream out)
            throws IOException, InterruptedException, ExecutionException {
        watch.used();
        var over = new AtomicBoolean();
        var reply = new FutureTask<>(() ->
                Cancellation.when(over::get, () -> chores.join().beside(() -> commands.apply(request))));
        Thread.ofPlatform().daemon().start(reply);
        try {
            relay(reply, out);
        } finally {
            over.set(true);
        }
    }

    /** A heartbeat fails once the caller has left. */
    private void relay(Future<WorkerReply> reply, DataOutputStream out)
            throws IOException, InterruptedException, ExecutionException {
        while (true) {
            try {
                WorkerReply done = reply.get(WorkerProtocol.HEARTBEAT_MILLIS, TimeUnit.MILLISECONDS);
                out.write(WorkerProtocol.DONE);
                done.write(out);
                out.flush();
                return;
            } catch (TimeoutException e) {
                watch.used();
                out.write(WorkerProtocol.WORKING);
                out.flush();
            }
        }
    }
}
