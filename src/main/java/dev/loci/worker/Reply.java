package dev.loci.worker;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** What a command printed, and how it ended. */
public record Reply(int status, String out, String err) {
    void write(DataOutputStream to) throws IOException {
        to.writeInt(status);
        Wire.writeText(to, out);
        Wire.writeText(to, err);
    }

    static Reply read(DataInputStream in) throws IOException {
        return new Reply(in.readInt(), Wire.readText(in), Wire.readText(in));
    }
}
