package dev.loci.worker;

import dev.loci.home.Home;
import dev.loci.model.Cancellation;
import dev.loci.model.LociException;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Talks to a home's worker. Every call returns soon and none fails, whatever state the worker is in. */
public final class WorkerClient {
    /** Several heartbeats, so that only a worker that has really stopped is given up on. */
    private static final long SILENCE_MILLIS = 1_000;

    private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);

    private final Home home;

    public WorkerClient(Home home) {
        this.home = home;
    }

    /** The command's outcome, or nothing if no worker of this build saw it through. */
    public Optional<WorkerReply> run(Program program, Request request) {
        return run(program, request, Duration.ofDays(1));
    }

    /** The same, but it gives up on a worker that is still at it after that long. */
    public Optional<WorkerReply> run(Program program, Request request, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try (WorkerConnection line = WorkerConnection.connect(
                Sockets.of(home, program.buildId()), Math.min(SILENCE_MILLIS, patience.toMillis()))) {
            var bytes = new ByteArrayOutputStream();
            bytes.write(WorkerProtocol.RUN);
            request.write(new DataOutputStream(bytes));
            line.send(bytes.toByteArray());
            int signal = line.read();
            while (signal == WorkerProtocol.WORKING && System.nanoTime() - deadline < 0) {
                Cancellation.check();
                signal = line.read();
            }
            return signal == WorkerProtocol.DONE
                    ? Optional.of(WorkerReply.read(new DataInputStream(line)))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Tells the worker that there is work, without waiting for it. False if none of this build listens. */
    boolean poke(Program program) throws IOException {
        return send(Sockets.of(home, program.buildId()), WorkerProtocol.POKE);
    }

    /** Asks the workers of all builds to end, without waiting for them. */
    boolean dismiss() throws IOException {
        boolean heard = false;
        for (Path socket : Sockets.all(home)) {
            heard |= send(socket, WorkerProtocol.STOP);
        }
        return heard;
    }

    /** Ends the worker and waits until it is gone; by force if it is hung. False if there was none. */
    public boolean stop() throws IOException {
        var life = new WorkerLock(home);
        boolean found = false;
        long deadline = System.nanoTime() + TIME_TO_STOP.toNanos();
        // One that is still starting has no socket yet, so keep asking.
        while ((life.isStarting() || life.isTaken()) && System.nanoTime() - deadline < 0) {
            found = true;
            dismiss();
            LockSupport.parkNanos(20_000_000);
        }
        if (life.isTaken()) {
            life.holder().ifPresent(ProcessHandle::destroyForcibly);
            if (!life.awaitEnd(TIME_TO_STOP)) {
                throw LociException.failure("The worker does not end. It holds " + life.lockFile() + ".");
            }
        }
        return found;
    }

    /** The worker's process id, if one is running. */
    public Optional<Long> processId() throws IOException {
        var life = new WorkerLock(home);
        return life.isTaken() ? life.holder().map(ProcessHandle::pid) : Optional.empty();
    }

    /** Whether a worker takes calls and then says nothing, as a suspended one does. */
    public boolean isFrozen(Duration patience) throws IOException {
        for (Path socket : Sockets.all(home)) {
            try (WorkerConnection line = WorkerConnection.connect(socket, patience.toMillis())) {
                line.send(new byte[] {WorkerProtocol.PING});
                return line.read() >= 0;
            } catch (SocketTimeoutException e) {
                return true;
            } catch (IOException leftByADeadWorker) {
                // The next hook starts another.
            }
        }
        return false;
    }

    private static boolean send(Path socket, int message) {
        try (WorkerConnection line = WorkerConnection.connect(socket, SILENCE_MILLIS)) {
            line.send(new byte[] {(byte) message});
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
