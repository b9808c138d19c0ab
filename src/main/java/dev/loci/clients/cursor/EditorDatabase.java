package dev.loci.clients.cursor;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Bundle;
import dev.loci.clients.ClientDatabase;
import dev.loci.clients.Fields;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.FilePlace;
import dev.loci.clients.LineStream;
import dev.loci.disk.Json;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.core.io.NumberInput;
import tools.jackson.databind.JsonNode;

/**
 * The database of Cursor's editor. Only the rows of chats and their bubbles are read: it holds credentials too. A chat is taken as
 * lines: {@code {"composerId": ID, "createdAt": TIME}}, and then {@code {"composerId": ID, "bubble": BUBBLE}} for each that it shows.
 */
record EditorDatabase(Path path) implements Bundle {
    static final String NAME = "state.vscdb";
    static final String EXTRACT = ".editor.jsonl";

    private static final String TABLE = "cursorDiskKV";
    private static final String CHAT = "composerData:";

    /** The database can have gigabytes, so this takes a few fields of each chat and only the sizes of the bubbles. */
    private static final String CHATS = """
            SELECT id,
              json_object('name', v -> 'name', 'createdAt', v -> 'createdAt', 'lastUpdatedAt', v -> 'lastUpdatedAt',
                'workspaceIdentifier', v -> 'workspaceIdentifier', 'subagentInfo', v -> 'subagentInfo',
                'inline', json_array_length(v, '$.conversation') + 0,
                'shown', json_array_length(v, '$.fullConversationHeadersOnly') + 0),
              length(v),
              (SELECT sum(octet_length(value)) FROM cursorDiskKV WHERE key > 'bubbleId:' || id || ':' AND key < 'bubbleId:' || id || ';')
            FROM (SELECT substr(key, 14) id, CAST(value AS TEXT) v FROM cursorDiskKV WHERE key > 'composerData:' AND key < 'composerData;')
            WHERE json_valid(v) ORDER BY id""";

    private static final String VALUE = "SELECT value FROM cursorDiskKV WHERE key = ? AND value IS NOT NULL";

    private record Chat(String id, JsonNode facts, long ownBytes, long bubbleBytes) {
        boolean isReadable() {
            return number(facts, "inline") > 0 || (number(facts, "shown") > 0 && bubbleBytes > 0);
        }

        long updated() {
            return Math.max(number(facts, "createdAt"), number(facts, "lastUpdatedAt"));
        }
    }

    @Override
    public List<Extract> extracts() throws IOException {
        try (var database = new ClientDatabase(path, ClientId.CURSOR)) {
            var workspaces = new Workspaces(database, FilePlace.above(path, 2).resolve("workspaceStorage"));
            List<Extract> extracts = new ArrayList<>();
            for (Chat chat : chats(database).stream().filter(Chat::isReadable).toList()) {
                JsonNode subagent = chat.facts().path("subagentInfo");
                var file = new FileId(
                        new SessionId(ClientId.CURSOR, chat.id()),
                        subagent.isObject() ? text(subagent, "parentComposerId") : null,
                        chat.id() + EXTRACT,
                        true);
                extracts.add(new Extract(
                        new FileOrigin(
                                file, workspaces.folderOf(chat.id(), chat.facts()), null, text(chat.facts(), "name")),
                        chat.ownBytes() + chat.bubbleBytes(),
                        Instant.ofEpochMilli(chat.updated()),
                        () -> ClientDatabase.stream(path, ClientId.CURSOR, opened -> read(opened, chat.id()))));
            }
            return extracts;
        }
    }

    /** A chat gets its name from its first turn. Old ones without bubbles were cleaned up, so only the newest tell. */
    @Override
    public List<String> unreadParts() throws IOException {
        try (var database = new ClientDatabase(path, ClientId.CURSOR)) {
            List<String> unread = new ArrayList<>(database.tablesWithSpeech(Set.of()));
            List<Chat> chats = chats(database);
            long lastRead = chats.stream()
                    .filter(Chat::isReadable)
                    .mapToLong(Chat::updated)
                    .max()
                    .orElse(0);
            if (chats.stream()
                    .anyMatch(chat -> chat.updated() > lastRead
                            && !text(chat.facts(), "name").isEmpty())) {
                unread.add("the newest chats");
            }
            return unread;
        }
    }

    /** Other editors have a database of the same name, without that table. */
    private static List<Chat> chats(ClientDatabase database) throws IOException {
        return !database.tables().contains(TABLE)
                ? List.of()
                : database.rows(CHATS).stream()
                        .map(row -> new Chat(
                                row.get(0),
                                Fields.nested(row.get(1)),
                                NumberInput.parseAsLong(row.get(2), 0),
                                NumberInput.parseAsLong(row.get(3), 0)))
                        .toList();
    }

    private static InputStream read(ClientDatabase database, String id) throws IOException {
        List<List<String>> rows = database.rows(VALUE, CHAT + id);
        JsonNode chat = Fields.nested(rows.isEmpty() ? "" : rows.getFirst().getFirst());
        boolean inline = !chat.path("conversation").isEmpty();
        return new LineStream<>(
                Json.MAPPER.createObjectNode().put("composerId", id).put("createdAt", number(chat, "createdAt")),
                chat.path(inline ? "conversation" : "fullConversationHeadersOnly")
                        .valueStream()
                        .toList(),
                listed -> {
                    List<List<String>> bubble = inline
                            ? List.of()
                            : database.rows(VALUE, "bubbleId:" + id + ":" + text(listed, "bubbleId"));
                    return Json.MAPPER
                            .createObjectNode()
                            .put("composerId", id)
                            .set(
                                    "bubble",
                                    bubble.isEmpty()
                                            ? listed
                                            : ClientDatabase.object(
                                                    bubble.getFirst().getFirst()));
                },
                database);
    }
}
