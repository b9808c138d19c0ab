package dev.loci.clients;

import dev.loci.model.FileId;
import org.jspecify.annotations.Nullable;

/**
 * What a file says about itself at its start.
 *
 * @param folder where the conversation took place
 * @param remote the address of that folder's git remote, as recorded
 * @param title a title that the client keeps outside the file; not yet redacted
 */
public record FileOrigin(
        FileId file,
        @Nullable String folder,
        @Nullable String remote,
        @Nullable String title) {}
