package dev.loci.web;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Passes bytes between a free local port and another one, as {@code ssh -L} does. */
final class Tunnel implements Closeable {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");

    private final ServerSocket entrance = new ServerSocket(0, 0, LOOPBACK);

    Tunnel(int target) throws IOException {
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    Socket near = entrance.accept();
                    var far = new Socket(LOOPBACK, target);
                    Thread.startVirtualThread(() -> pass(near, far));
                    Thread.startVirtualThread(() -> pass(far, near));
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
    }

    int port() {
        return entrance.getLocalPort();
    }

    private static void pass(Socket from, Socket to) {
        try (from;
                to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException hungUp) {
            // Either end may close first.
        }
    }

    @Override
    public void close() throws IOException {
        entrance.close();
    }
}
