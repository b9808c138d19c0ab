package dev.loci.clients.cursor;

import static dev.loci.clients.Fields.text;
import static dev.loci.clients.FilePlace.above;
import static dev.loci.clients.FilePlace.nameAbove;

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

/** Recognises Cursor's agent transcripts. Their records name nothing, so the path says whose and where they are. */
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
    public List<Path> transcriptFolders(Path home) {
        return List.of(home.resolve("projects"));
    }

    @Override
    public boolean isOffLimits(Path folder) {
        return above(folder, 2).endsWith(".cursor/projects") && !folder.endsWith(TRANSCRIPTS);
    }

    @Override
    public boolean writes(JsonNode record) {
        return !text(record, "role").isEmpty() && record.path("message").isObject() && !record.has("type");
    }

    @Override
    public boolean introduces(JsonNode record) {
        return true;
    }

    @Override
    public FileOrigin identify(Path file, JsonNode record) {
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

    @Override
    public RecordReader newReader(FileId file) {
        return new CursorReader(file.session().id(), file.parent() != null);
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
