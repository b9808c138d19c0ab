package dev.loci.cli.sessions;

import dev.loci.disk.Json;
import dev.loci.model.Body;
import dev.loci.model.Citation;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.sessions.Conversation;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.databind.node.ObjectNode;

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

    private static Object shape(Conversation.Item item) {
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
                tool(
                        "command",
                        item,
                        fields -> fields.put("command", ran.line())
                                .put("exit_code", ran.exitCode())
                                .put("output", ran.output())
                                .put("commit", ran.commit()));
            case Body.Edit edit ->
                tool(
                        "edit",
                        item,
                        fields -> fields.putPOJO("files", edit.paths()).put("diff", edit.diff()));
            case Body.Call call ->
                tool(
                        "call",
                        item,
                        fields -> fields.put("tool", call.tool())
                                .put("subject", call.subject())
                                .put("outcome", call.outcome().name().toLowerCase(Locale.ROOT)));
        };
    }

    private static ObjectNode tool(String kind, Conversation.Item item, UnaryOperator<ObjectNode> details) {
        ObjectNode fields = Json.MAPPER
                .createObjectNode()
                .put("kind", kind)
                .put("after_message", item.number())
                .putPOJO("time", item.entry().time())
                .put("undone", item.undone())
                .put("subagent", item.entry().subagent());
        return details.apply(fields).putPOJO("source", item.source()).removeNulls();
    }
}
