package dev.loci.worker;

import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A connection to a worker on which nothing waits longer than a given silence, so a hung worker cannot hang its caller. */
final class WorkerConnection extends InputStream {
    private final SocketChannel channel;
    private final long silenceMillis;
    private @Nullable Selector selector;

    private WorkerConnection(SocketChannel channel, long silenceMillis) {
        this.channel = channel;
        this.silenceMillis = silenceMillis;
    }

    static WorkerConnection connect(Path socket, long silenceMillis) throws IOException {
        var line = new WorkerConnection(SocketChannel.open(StandardProtocolFamily.UNIX), silenceMillis);
        try {
            line.channel.configureBlocking(false);
            if (!line.channel.connect(UnixDomainSocketAddress.of(socket))) {
                line.await(SelectionKey.OP_CONNECT);
                line.channel.finishConnect();
            }
            return line;
        } catch (IOException e) {
            line.close();
            throw e;
        }
    }

    void send(byte[] bytes) throws IOException {
        var buffer = ByteBuffer.wrap(bytes);
        while (buffer.hasRemaining()) {
            if (channel.write(buffer) == 0) {
                await(SelectionKey.OP_WRITE);
            }
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        var buffer = ByteBuffer.wrap(bytes, offset, length);
        int read = channel.read(buffer);
        while (read == 0 && length > 0) {
            await(SelectionKey.OP_READ);
            read = channel.read(buffer);
        }
        return read;
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            if (selector != null) {
                selector.close();
            }
        }
    }

    private void await(int operation) throws IOException {
        if (selector == null) {
            selector = Selector.open();
        }
        channel.register(selector, operation);
        selector.selectedKeys().clear();
        if (selector.select(silenceMillis) == 0) {
            throw new SocketTimeoutException("the worker does not answer");
        }
    }
}
