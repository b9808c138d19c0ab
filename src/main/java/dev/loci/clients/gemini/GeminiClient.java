package dev.loci.clients.gemini;

import static dev.loci.clients.Fields.text;
import static dev.loci.clients.FilePlace.above;
import static dev.loci.clients.FilePlace.nameAbove;

import dev.loci.clients.DocumentClient;
import dev.loci.clients.Fields;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.LineClient;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.Outline;
import dev.loci.clients.RecordReader;
import dev.loci.clients.Splitter;
import dev.loci.disk.Hashes;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import dev.loci.text.Decoding;
import dev.loci.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Recognises Gemini CLI's files: logs of changes, and the single documents of older versions. */
public final class GeminiClient implements LineClient, DocumentClient {
    private static final String CHATS = "chats";
    private static final String DOCUMENT = ".json";
    private static final Set<String> UNREAD = Set.of("thoughts", "resultDisplay", "updates", "inlineData");

    @Override
    public ClientId id() {
        return ClientId.GEMINI;
    }

    /** The variable stands in for the user's home, not for the client's folder. */
    @Override
    public Path home(Environment environment) {
        return environment
                .folder("GEMINI_CLI_HOME")
                .orElseGet(environment::userHome)
                .resolve(".gemini");
    }

    @Override
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve("tmp"));
    }

    @Override
    public boolean isOffLimits(Path folder) {
        return above(folder, 2).endsWith(".gemini/tmp") && !folder.endsWith(CHATS);
    }

    @Override
    public boolean isListing(Path file) {
        return nameAbove(file, 3).equals(".gemini") && nameAbove(file, 2).equals("tmp");
    }

    @Override
    public boolean writes(JsonNode record) {
        return introduces(record) || record.has("$set") || (text(record, "type").equals("gemini") && record.has("id"));
    }

    @Override
    public boolean introduces(JsonNode record) {
        return !text(record, "sessionId").isEmpty() && record.has("projectHash");
    }

    @Override
    public FileOrigin identify(Path file, JsonNode record) {
        return origin(file, record, ".jsonl");
    }

    @Override
    public Optional<FileOrigin> identifyDocument(Path file, JsonNode outline) {
        return introduces(outline) && outline.path("messages").isArray()
                ? Optional.of(origin(file, outline, DOCUMENT))
                : Optional.empty();
    }

    @Override
    public Set<String> unreadFields() {
        return UNREAD;
    }

    @Override
    public Splitter newSplitter(FileId file) {
        return file.name().endsWith(DOCUMENT)
                ? Splitter.ofList("messages", UNREAD)
                : LineClient.super.newSplitter(file);
    }

    @Override
    public RecordReader newReader(FileId file) {
        return new GeminiReader(file.parent() != null);
    }

    private static FileOrigin origin(Path file, JsonNode header, String extension) {
        String stem = OriginalFile.stem(file);
        String id = text(header, "sessionId").isEmpty() ? stem : text(header, "sessionId");
        boolean nested = nameAbove(file, 2).equals(CHATS);
        String parent = nested ? nameAbove(file, 1) : text(header, "kind").equals("subagent") ? "" : null;
        // The client lists only files that it could have named, and a renamed copy is still the same file.
        String name = parent != null
                ? id
                : stem.startsWith("session-")
                        ? stem
                        : "session-%s-%s"
                                .formatted(
                                        Texts.start(text(header, "startTime"), 16)
                                                .replace(':', '-'),
                                        Texts.start(id, 8));
        return new FileOrigin(
                new FileId(new SessionId(ClientId.GEMINI, id), parent, name + extension, true),
                folder(above(file, nested ? 3 : 2), header),
                null,
                Fields.textOrNull(header, "summary"));
    }

    /** Records do not name the project. A marker beside the chats does, or the list of projects has a path of that hash. */
    private static @Nullable String folder(Path store, JsonNode header) {
        Path marker = store.resolve(".project_root");
        try {
            if (Files.isRegularFile(marker) && Files.size(marker) < 1 << 16) {
                return Decoding.lenient(Files.readAllBytes(marker)).strip();
            }
        } catch (IOException e) {
            // The list may still tell.
        }
        return Outline.companion(above(store, 2).resolve("projects.json")).path("projects").propertyNames().stream()
                .filter(path -> Hashes.sha256(path).equals(text(header, "projectHash")))
                .findFirst()
                .or(() -> Fields.texts(header.path("directories")).stream().findFirst())
                .orElse(null);
    }
}
