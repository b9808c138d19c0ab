package dev.loci.clients.opencode;

import static dev.loci.clients.FilePlace.above;
import static dev.loci.clients.FilePlace.nameAbove;

import dev.loci.clients.Bundle;
import dev.loci.clients.ClientDatabase;
import dev.loci.clients.Fields;
import dev.loci.clients.LineStream;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.Outline;
import dev.loci.disk.Folders;
import dev.loci.disk.Json;
import dev.loci.text.Decoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One session as OpenCode kept it before the database: a file for each message here, and for each part elsewhere. */
record MessageFolder(Path path) implements Bundle {
    @Override
    public List<Extract> extracts() throws IOException {
        ObjectNode session = session();
        long size = 0;
        Instant modified = Instant.EPOCH;
        for (Path message : files(path)) {
            Instant written = Files.getLastModifiedTime(message).toInstant();
            modified = written.isAfter(modified) ? written : modified;
            size += Files.size(message);
        }
        // Named apart from the database's copy of the same session, so that neither is a revision of the other.
        return List.of(
                new Extract(OpenCodeClient.origin(session, ".storage.jsonl"), size, modified, () -> read(session)));
    }

    private ObjectNode session() throws IOException {
        String id = nameAbove(path, 0);
        for (Path project : Folders.list(above(path, 2).resolve("session"))) {
            if (Outline.companion(project.resolve(id + ".json")) instanceof ObjectNode session) {
                return session.put("id", id);
            }
        }
        return Json.MAPPER.createObjectNode().put("id", id).put("directory", "");
    }

    private InputStream read(ObjectNode session) throws IOException {
        record Message(JsonNode info, List<JsonNode> parts) {}
        List<Message> messages = new ArrayList<>();
        for (Path file : files(path)) {
            List<JsonNode> parts = new ArrayList<>();
            for (Path part : files(above(path, 2).resolve("part", OriginalFile.stem(file)))) {
                parts.add(parse(part));
            }
            messages.add(new Message(parse(file), parts));
        }
        messages.sort(
                Comparator.comparingLong(message -> Fields.number(message.info().path("time"), "created")));
        return new LineStream<>(
                SessionLines.header(session),
                messages,
                message -> SessionLines.message(message.info(), message.parts()),
                () -> {});
    }

    private static JsonNode parse(Path file) throws IOException {
        return ClientDatabase.object(Decoding.lenient(Files.readAllBytes(file)));
    }

    private static List<Path> files(Path folder) throws IOException {
        return Folders.list(folder).stream()
                .filter(file ->
                        file.toString().endsWith(".json") && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                .sorted()
                .toList();
    }
}
