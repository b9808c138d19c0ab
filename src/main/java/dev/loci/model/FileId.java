package dev.loci.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Which file of which conversation an original is, wherever it has been moved to.
 *
 * @param parent for a subagent's files, the session that started it
 * @param name the file's name, or for a side file its path within the session's folder
 * @param transcript false for side files, which are kept but not read
 */
public record FileId(SessionId session, @Nullable String parent, String name, boolean transcript) {
    public FileId {
        requireNonNull(session, "the session is missing");
        requireNonNull(name, "the name is missing");
    }
}
