package dev.loci.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.loci.disk.Json;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * A hook's word that a conversation's file may have changed. Nothing that was said is in it.
 *
 * @param transcript as the payload names it; not yet checked against the user's consent
 */
public record Hint(ClientId client, String event, @Nullable String transcript, Instant time) {
    private record Stored(@Nullable String event, @Nullable String transcript) {}

    /** Nothing if the file is no stored hint. */
    static Optional<Hint> read(ClientId client, Path file) throws IOException {
        try {
            Instant time = Files.getLastModifiedTime(file).toInstant();
            return Json.read(file, Stored.class)
                    .map(stored -> new Hint(client, requireNonNullElse(stored.event(), ""), stored.transcript(), time));
        } catch (NoSuchFileException | LociException goneOrTorn) {
            return Optional.empty();
        }
    }

    /** By hand, since binding would double a hook's time. */
    byte[] toJson() {
        var json = new StringBuilder("{\"event\":\"");
        JsonStringEncoder.getInstance().quoteAsString(event, json);
        if (transcript != null) {
            JsonStringEncoder.getInstance().quoteAsString(transcript, json.append("\",\"transcript\":\""));
        }
        return json.append("\"}").toString().getBytes(UTF_8);
    }
}
