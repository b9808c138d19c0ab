package dev.loci.worker;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** What a job gave, and how it ended. */
public record WorkerReply(int status, String out, String err) {
    void write(DataOutputStream to) throws IOException {
        to.writeInt(status);
        WorkerProtocol.writeText(to, out);
        WorkerProtocol.writeText(to, err);
    }

    static WorkerReply read(DataInputStream in) throws IOException {
        return new WorkerReply(in.readInt(), WorkerProtocol.readText(in), WorkerProtocol.readText(in));
    }
}
