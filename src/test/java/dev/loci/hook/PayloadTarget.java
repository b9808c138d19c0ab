package dev.loci.hook;

import dev.loci.model.ClientId;
import java.io.ByteArrayInputStream;

/** For fuzzing: any bytes are a payload or none, for every client. */
public final class PayloadTarget {
    private PayloadTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        Payload.read(new ByteArrayInputStream(bytes)).ifPresent(payload -> {
            for (ClientId client : ClientId.values()) {
                payload.moment(client);
            }
        });
    }
}
