package dev.loci.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;

/**
 * The worker's protocol. A caller sends one of the message bytes, and for {@link #RUN} a {@link Request}. The worker sends
 * {@link #WORKING} every so often, then {@link #DONE} and for {@link #RUN} a {@link WorkerReply}. {@link #STOP} and {@link #POKE}
 * cross builds, so their values must never change.
 */
final class WorkerProtocol {
    static final int POKE = 1;
    static final int STOP = 2;
    static final int RUN = 3;

    /** Is answered by hanging up, as any unknown message is. */
    static final int PING = 4;

    static final int WORKING = 10;
    static final int DONE = 11;

    static final long HEARTBEAT_MILLIS = 200;

    private WorkerProtocol() {}

    static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static String readText(DataInputStream in) throws IOException {
        int length = in.readInt();
        byte[] bytes = in.readNBytes(Math.max(0, length));
        if (bytes.length != length) {
            throw new EOFException("the message is cut short");
        }
        return new String(bytes, UTF_8);
    }
}
