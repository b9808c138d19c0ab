package dev.loci.clients;

import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** One coding client's files. */
public interface Client {
    ClientId id();

    /** The folder of the client's settings and history. */
    Path home(Environment environment);

    /** The folders under that home that hold conversations. Consent covers these and nothing else. */
    List<Path> transcriptFolders(Path home);

    /** Whether this is one of the client's own lists, which look like transcripts but are none. */
    boolean isListing(Path file);

    /** Whether a record has the shape that this client writes. */
    boolean writes(JsonNode record);

    /** Whether a record says which conversation it belongs to and where that took place. */
    boolean introduces(JsonNode record);

    /** Identifies a transcript by its introducing record or, failing that, by the best one that it has. */
    Origin identify(Path file, JsonNode record);

    /** Identifies a file that has no record to go by: a side file, or an empty or ruined transcript. */
    Optional<FileId> identifyByPath(Path file);

    /** Fields that the reader never looks at, at any depth. Most of a transcript's bytes are in them. */
    Set<String> unreadFields();

    RecordReader newReader(FileId file);
}
