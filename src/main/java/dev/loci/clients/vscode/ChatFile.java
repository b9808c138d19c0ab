package dev.loci.clients.vscode;

import static dev.loci.clients.Fields.number;
import static dev.loci.clients.Fields.text;

import dev.loci.clients.Bundle;
import dev.loci.clients.Editors;
import dev.loci.clients.Fields;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.FilePlace;
import dev.loci.clients.LineStream;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.Speech;
import dev.loci.disk.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One chat. Its file is a document or a log of changes to one, where a reply is spread over many lines and one line can hold all
 * turns. So it is taken as lines of its present state: {@code {"chatId": ID, "creationDate": TIME}}, and for each turn one with its
 * {@code request} and one with its {@code response}.
 */
record ChatFile(Path path) implements Bundle {
    private static final List<String> OF_THE_REQUEST =
            List.of("requestId", "timestamp", "message", "confirmation", "isSystemInitiated", "origin");

    @Override
    public List<Extract> extracts() throws IOException {
        // VS Code leaves the document behind when it moves a chat to a log.
        if (Files.exists(path.resolveSibling(path.getFileName() + "l"))) {
            return List.of();
        }
        JsonNode chat = ChangeLog.of(path).state();
        if (chat.path("requests").isEmpty()) {
            return List.of();
        }
        String id = Stream.of(
                        text(chat, "sessionId"), text(chat.path("requests").path(0), "requestId"))
                .filter(candidate -> !candidate.isEmpty())
                .findFirst()
                .orElse(OriginalFile.stem(path));
        String folder = FilePlace.nameAbove(path, 1).equals(VsCodeClient.CHATS)
                ? Editors.folderOf(FilePlace.above(path, 2))
                : null;
        return List.of(new Extract(
                new FileOrigin(
                        VsCodeClient.fileId(id),
                        folder,
                        null,
                        Fields.firstText(chat, List.of("customTitle", "computedTitle"))),
                Files.size(path),
                Files.getLastModifiedTime(path).toInstant(),
                () -> read(id)));
    }

    @Override
    public List<String> unreadParts() throws IOException {
        ChangeLog log = ChangeLog.of(path);
        boolean known = log.state().path("requests").isArray();
        return log.unreadLines() > 0
                ? List.of("%d of its lines".formatted(log.unreadLines()))
                : !known && Speech.mayBeIn(log.state()) ? List.of("all of it") : List.of();
    }

    private InputStream read(String id) throws IOException {
        JsonNode chat = ChangeLog.of(path).state();
        List<ObjectNode> lines = chat.path("requests")
                .valueStream()
                .filter(JsonNode::isObject)
                .flatMap(turn -> {
                    ObjectNode request = Json.MAPPER
                            .createObjectNode()
                            .setAll((ObjectNode) turn)
                            .retain(OF_THE_REQUEST);
                    ObjectNode response = ((ObjectNode) turn).remove(OF_THE_REQUEST.subList(2, OF_THE_REQUEST.size()));
                    return Stream.of(line(id).set("request", request), line(id).set("response", response));
                })
                .toList();
        return new LineStream<>(
                line(id).put("creationDate", number(chat, "creationDate")), lines, line -> line, () -> {});
    }

    private static ObjectNode line(String id) {
        return Json.MAPPER.createObjectNode().put("chatId", id);
    }
}
