package dev.loci.vault;

import static java.util.Objects.requireNonNull;

import dev.loci.model.FileId;
import dev.loci.model.Project;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that the vault knows of one original.
 *
 * @param folder where the conversation took place
 * @param project as resolved at capture, while the folder existed
 * @param title a title that the client kept outside the file
 * @param begun a time that the client kept outside the file
 * @param revisions the current one is last
 */
public record Manifest(
        FileId file,
        @Nullable String folder,
        Project project,
        @Nullable String title,
        @Nullable Instant begun,
        List<Revision> revisions) {
    public Manifest {
        requireNonNull(file, "the file is missing");
        requireNonNull(project, "the project is missing");
        revisions = List.copyOf(requireNonNull(revisions, "the revisions are missing"));
        if (revisions.isEmpty()) {
            throw new IllegalArgumentException("it lists no revision");
        }
    }

    public Revision current() {
        return revisions.getLast();
    }

    public Optional<Revision> revision(int number) {
        return revisions.stream()
                .filter(revision -> revision.number() == number)
                .findFirst();
    }
}
