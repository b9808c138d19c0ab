package dev.loci.cli.sessions;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.loci.disk.Json;
import dev.loci.model.Body;
import dev.loci.model.Citation;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.sessions.Conversation;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;

/** Writes {@code show --json} as it reads, so that a conversation of any size fits. Its shape is a promise to scripts. */
final class ConversationJson {
    record Message(
            int number,
            Role role,
            Body.Form form,
            String text,
            Instant time,
            boolean timeIsExact,
            boolean undone,
            boolean subagent,
            @Nullable String messageId,
            @Nullable String branch,
            Citation source) {}

    /** {@code afterMessage} is the number of the message that came before it. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Tool(
            String kind,
            int afterMessage,
            Instant time,
            boolean undone,
            boolean subagent,
            @Nullable String command,
            @Nullable Integer exitCode,
            @Nullable String output,
            @Nullable String commit,
            @Nullable List<String> files,
            @Nullable String diff,
            @Nullable String tool,
            @Nullable String subject,
            @Nullable String outcome,
            Citation source) {}

    private ConversationJson() {}

    static void write(Conversation conversation, boolean tools, OutputStream out) throws IOException {
        try (JsonGenerator json = Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .without(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .createGenerator(out)) {
            json.writeStartObject()
                    .writePOJOProperty("session", conversation.info())
                    .writeArrayPropertyStart("messages");
            conversation.read(1, Integer.MAX_VALUE, true, false, item -> json.writePOJO(shape(item)));
            json.writeEndArray();
            if (tools) {
                json.writeArrayPropertyStart("tools");
                conversation.read(1, Integer.MAX_VALUE, false, true, item -> json.writePOJO(shape(item)));
                json.writeEndArray();
            }
            json.writeEndObject().writeRaw('\n');
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    private static Record shape(Conversation.Item item) {
        Entry entry = item.entry();
        return switch (entry.body()) {
            case Body.Message said ->
                new Message(
                        item.number(),
                        said.role(),
                        said.form(),
                        said.text(),
                        entry.time(),
                        entry.timeIsExact(),
                        item.undone(),
                        entry.subagent(),
                        entry.id(),
                        entry.branch(),
                        item.source());
            case Body.Command ran ->
                new Tool(
                        "command",
                        item.number(),
                        entry.time(),
                        item.undone(),
                        entry.subagent(),
                        ran.line(),
                        ran.exitCode(),
                        ran.output(),
                        ran.commit(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        item.source());
            case Body.Edit edit ->
                new Tool(
                        "edit",
                        item.number(),
                        entry.time(),
                        item.undone(),
                        entry.subagent(),
                        null,
                        null,
                        null,
                        null,
                        edit.paths(),
                        edit.diff(),
                        null,
                        null,
                        null,
                        item.source());
            case Body.Call call ->
                new Tool(
                        "call",
                        item.number(),
                        entry.time(),
                        item.undone(),
                        entry.subagent(),
                        null,
                        null,
                        null,
                        null,
                        null,
                        null,
                        call.tool(),
                        call.subject(),
                        call.outcome().name().toLowerCase(Locale.ROOT),
                        item.source());
        };
    }
}
