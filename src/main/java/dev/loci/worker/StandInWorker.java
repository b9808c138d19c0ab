package dev.loci.worker;

import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** Answers every command with a word, so that the callers' side can be rehearsed without loading the real worker. */
public final class StandInWorker {
    private static final long DELAY_MILLIS = 50;

    private StandInWorker() {}

    public static Closeable listen(Home home, Program program) throws IOException {
        Lock life = Lock.acquire(new WorkerLock(home).lockFile());
        Sockets.prepare(home, new Publisher());
        var server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(Sockets.of(home, program.buildId())));
        Thread.ofPlatform().daemon().start(() -> {
            while (server.isOpen()) {
                try (SocketChannel caller = server.accept()) {
                    // Late, so that the caller has to wait as it does for a real answer.
                    Thread.sleep(DELAY_MILLIS);
                    var out = new DataOutputStream(Channels.newOutputStream(caller));
                    out.write(WorkerProtocol.DONE);
                    new WorkerReply(0, "rehearsed", "").write(out);
                } catch (IOException | InterruptedException rehearsalEnded) {
                    // The cache then lacks a few classes, which costs only speed.
                }
            }
        });
        return () -> {
            try (life) {
                server.close();
                Sockets.cleanUp(home);
            }
        };
    }
}
