package dev.loci.inbox;

import static java.util.Objects.requireNonNullElse;

import dev.loci.model.ClientId;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * A hook's word that a conversation's file may have changed. Nothing that was said is in it.
 *
 * @param transcript as the payload names it; not yet checked against the user's consent
 */
public record Hint(ClientId client, String event, @Nullable String transcript, Instant time) {
    private static final int LONGEST_VALUE = 4_096;

    /** The streaming parser alone, since binding would double a hook's time. */
    private static final JsonFactory JSON = new JsonFactory();

    /** Reads a hook's payload, or a stored hint, which has the same names. Nothing if it is no JSON object. */
    public static Optional<Hint> read(ClientId client, InputStream in, Instant time) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), in)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return Optional.empty();
            }
            String event = null;
            String transcript = null;
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                boolean text = parser.nextToken() == JsonToken.VALUE_STRING;
                if (text && name.equals("hook_event_name")) {
                    event = bounded(parser);
                } else if (text && name.equals("transcript_path")) {
                    transcript = bounded(parser);
                } else {
                    parser.skipChildren();
                }
            }
            return event == null && transcript == null
                    ? Optional.empty()
                    : Optional.of(new Hint(client, requireNonNullElse(event, ""), transcript, time));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    byte[] toJson() {
        var bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
            json.writeStartObject()
                    .writeStringProperty("hook_event_name", event)
                    .writeStringProperty("transcript_path", transcript)
                    .writeEndObject();
        }
        return bytes.toByteArray();
    }

    private static @Nullable String bounded(JsonParser parser) {
        return parser.getStringLength() > LONGEST_VALUE ? null : parser.getString();
    }
}
