package dev.loci.clients;

import dev.loci.model.FileId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a file says about itself at its start.
 *
 * @param folder where the conversation took place
 * @param remote the address of that folder's git remote, as recorded
 * @param title a title that the client keeps outside the file; not yet redacted
 * @param begun when the conversation began, if the client keeps that outside the file
 */
public record FileOrigin(
        FileId file,
        @Nullable String folder,
        @Nullable String remote,
        @Nullable String title,
        @Nullable Instant begun) {
    public FileOrigin(FileId file, @Nullable String folder, @Nullable String remote, @Nullable String title) {
        this(file, folder, remote, title, null);
    }

    public FileOrigin untitled() {
        return new FileOrigin(file, folder, remote, null, begun);
    }
}
