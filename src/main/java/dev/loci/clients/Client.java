package dev.loci.clients;

import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One coding client's files. They are recognised as a {@link LineClient}'s, as a {@link DocumentClient}'s, or as a
 * {@link Bundle}.
 */
public interface Client {
    ClientId id();

    /** The folder of the client's settings and history. */
    Path home(Environment environment);

    /** Its home, and the others that it may have, such as one in each editor. */
    default List<Path> homes(Environment environment) {
        return List.of(home(environment));
    }

    /** What a subagent was started for, if this side file of it says so. Not yet redacted. */
    default Optional<String> subagentTask(JsonNode sideFile) {
        return Optional.empty();
    }

    /** The folders, or single files, under that home that hold conversations. Consent covers these and nothing else. */
    List<Path> transcriptFolders(Path home);

    /** Whether a folder within those holds other things, such as copies of the user's files. It is never entered. */
    default boolean isOffLimits(Path folder) {
        return false;
    }

    /** Whether this is one of the client's own lists, which look like transcripts but are none. */
    default boolean isListing(Path file) {
        return false;
    }

    /** The store of several conversations that this file is, or is part of. It is asked of every file, so names go first. */
    default Optional<Bundle> bundle(Path file) throws IOException {
        return Optional.empty();
    }

    /** Identifies a file that has no record to go by: a side file, or an empty or ruined transcript. */
    default Optional<FileId> identifyByPath(Path file) {
        return Optional.empty();
    }

    /** The name that the person gave a conversation, if this side file holds it. */
    default @Nullable String chosenTitleIn(Path sideFile) {
        return null;
    }

    /** Whether the client changes this file all over at every turn, so that it has a revision for each. */
    default boolean rewritesAtEveryTurn(FileId file) {
        return false;
    }

    /** Whether a transcript can hold the person's words before a record says in which folder they were typed. */
    default boolean namesItsFolderLate() {
        return false;
    }

    Splitter newSplitter(FileId file);

    RecordReader newReader(FileId file);
}
