package dev.loci.clients.cursor;

import static dev.loci.clients.Fields.text;
import static dev.loci.clients.FilePlace.above;
import static dev.loci.clients.FilePlace.nameAbove;

import dev.loci.clients.Bundle;
import dev.loci.clients.ClientDatabase;
import dev.loci.clients.Editors;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.LineClient;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.RecordReader;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * Recognises Cursor's agent transcripts and the database of its editor. A transcript's records name nothing, so the path says whose
 * and where they are.
 */
public final class CursorClient implements LineClient {
    private static final String TRANSCRIPTS = "agent-transcripts";

    @Override
    public ClientId id() {
        return ClientId.CURSOR;
    }

    @Override
    public Path home(Environment environment) {
        return environment.userHome().resolve(".cursor");
    }

    @Override
    public List<Path> homes(Environment environment) {
        return List.of(
                home(environment),
                Editors.CURSOR.userFolders(environment).toList().getFirst());
    }

    @Override
    public List<Path> transcriptFolders(Path home) {
        Path database = home.resolve("globalStorage", EditorDatabase.NAME);
        return home.endsWith("User")
                ? List.of(database, database.resolveSibling(EditorDatabase.NAME + ClientDatabase.LOG))
                : List.of(home.resolve("projects"));
    }

    @Override
    public boolean isListing(Path file) {
        return above(file, 2).endsWith(".cursor/projects") || above(file, 3).endsWith(".cursor/chats");
    }

    @Override
    public Optional<Bundle> bundle(Path file) {
        Path database = ClientDatabase.withoutLog(file);
        return database.endsWith(EditorDatabase.NAME) ? Optional.of(new EditorDatabase(database)) : Optional.empty();
    }

    @Override
    public boolean isOffLimits(Path folder) {
        return above(folder, 2).endsWith(".cursor/projects") && !folder.endsWith(TRANSCRIPTS);
    }

    @Override
    public boolean writes(JsonNode record) {
        return record.has("composerId")
                || (!text(record, "role").isEmpty() && record.path("message").isObject() && !record.has("type"));
    }

    @Override
    public boolean introduces(JsonNode record) {
        return true;
    }

    @Override
    public FileOrigin identify(Path file, JsonNode record) {
        String chat = text(record, "composerId");
        if (!chat.isEmpty()) {
            return new FileOrigin(
                    new FileId(new SessionId(ClientId.CURSOR, chat), null, chat + EditorDatabase.EXTRACT, true),
                    null,
                    null,
                    null);
        }
        return new FileOrigin(
                fileId(file),
                projectSlug(file).flatMap(slug -> Slugs.folder(file, slug)).orElse(null),
                null,
                null);
    }

    @Override
    public Optional<FileId> identifyByPath(Path file) {
        return projectSlug(file).filter(_ -> file.toString().endsWith(".jsonl")).map(_ -> fileId(file));
    }

    @Override
    public Set<String> unreadFields() {
        return Set.of("thinking");
    }

    /** A bubble changes until its message is complete. */
    @Override
    public boolean rewritesAtEveryTurn(FileId file) {
        return file.name().endsWith(EditorDatabase.EXTRACT);
    }

    @Override
    public RecordReader newReader(FileId file) {
        return file.name().endsWith(EditorDatabase.EXTRACT)
                ? new BubbleReader(file.session().id(), file.parent() != null)
                : new CursorReader(file.session().id(), file.parent() != null);
    }

    private static Optional<String> projectSlug(Path file) {
        return IntStream.rangeClosed(1, 3)
                .filter(steps -> nameAbove(file, steps).equals(TRANSCRIPTS))
                .mapToObj(steps -> nameAbove(file, steps + 1))
                .findFirst();
    }

    private static FileId fileId(Path file) {
        String id = OriginalFile.stem(file);
        String parent = nameAbove(file, 1).equals("subagents") ? nameAbove(file, 2) : null;
        return new FileId(new SessionId(ClientId.CURSOR, id), parent, id + ".jsonl", true);
    }
}
