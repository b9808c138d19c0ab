package dev.loci.fuzz;

import dev.loci.Loci;
import dev.loci.clients.Client;
import dev.loci.clients.Reading;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import dev.loci.redact.Redactor;
import dev.loci.testing.Samples;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/** A client's reader must take any bytes in two goes, cite only bytes that exist, and never trip. */
public final class ReaderTarget {
    private static final Loci WIRING = new Loci(new Home(Path.of("never-opened")), new Publisher());

    private ReaderTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        read(ClientId.parse(System.getProperty("loci.fuzz.target")), bytes);
    }

    static void read(ClientId id, byte[] bytes) throws IOException {
        Client client = WIRING.clients().get(id);
        // Gemini and OpenCode have a format of lines and one of documents.
        boolean document = bytes.length > 1 && bytes[1] == '\n';
        var file = new FileId(new SessionId(id, Samples.SESSION), null, document ? "a.json" : "a.jsonl", true);
        Reading reading = Reading.begin(client, file);
        for (int end : new int[] {bytes.length / 2, bytes.length}) {
            int start = (int) reading.offset();
            reading.read(
                    new ByteArrayInputStream(bytes, start, end - start),
                    Long.MAX_VALUE,
                    Instant.EPOCH,
                    Redactor::redact,
                    (_, entry) -> {
                        if (entry.span().start() < 0 || entry.span().end() > end) {
                            throw new AssertionError("cites " + entry.span() + " of " + end + " bytes");
                        }
                    });
            reading = Reading.resume(client, file, reading.save());
        }
        for (String problem : reading.summary().problems()) {
            if (problem.contains("Exception)")) {
                throw new AssertionError(problem);
            }
        }
    }
}
