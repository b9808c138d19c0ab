package dev.loci.link;

import dev.loci.disk.Hashes;
import dev.loci.model.FileId;
import dev.loci.model.Project;
import dev.loci.project.Projects;
import dev.loci.vault.Exclusions;
import dev.loci.vault.Manifest;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultMerge;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What neither leaves this computer nor comes to it: all that belongs to an excluded project or folder. */
final class Homebound {
    private final Vault vault;
    private final Projects projects;
    private Exclusions exclusions;
    private @Nullable Set<String> storedSessions;

    Homebound(Vault vault, Projects projects) throws IOException {
        this.vault = vault;
        this.projects = projects;
        this.exclusions = vault.exclusions();
    }

    /** Changes when something is excluded, or no longer is. */
    long basis() {
        return Hashes.key(exclusions.projects().toString(), exclusions.folders().toString());
    }

    boolean isEmpty() {
        return exclusions.excludesNothing();
    }

    /** A project is excluded by its name, or by all its folders. */
    boolean covers(String project) {
        if (isEmpty()) {
            return false;
        }
        List<String> folders = projects.topsOf(projects.present(project));
        return exclusions.cover(projects, new Project(project, Project.Basis.FOLDER), null)
                || (!folders.isEmpty() && folders.stream().allMatch(exclusions::coverPath));
    }

    boolean covers(Manifest manifest) throws IOException {
        if (covers(
                manifest.file(),
                manifest.project(),
                manifest.folder(),
                manifest.current().path())) {
            return true;
        }
        if (isEmpty() || (manifest.file().transcript() && manifest.file().parent() == null)) {
            return false;
        }
        // A side file does not say where its conversation took place.
        if (storedSessions == null) {
            storedSessions = Set.copyOf(VaultMerge.excludedSessions(vault, exclusions, projects));
        }
        return Exclusions.sessionsOf(manifest.file()).anyMatch(storedSessions::contains);
    }

    boolean covers(Piece piece) {
        return covers(piece.file(), piece.project(), piece.folder(), piece.path());
    }

    /** Notes the sessions that are left out, so that their side files are too. The caller holds the write lock. */
    void note(List<Piece> arriving) throws IOException {
        Exclusions before = vault.exclusions();
        exclusions = before.withSessions(Stream.concat(
                        before.sessions().stream(),
                        arriving.stream()
                                .filter(this::covers)
                                .map(piece -> piece.file().session().toString()))
                .toList());
        if (!exclusions.equals(before)) {
            vault.storeExclusions(exclusions);
        }
    }

    private boolean covers(FileId file, Project project, @Nullable String folder, String path) {
        return !isEmpty()
                && (exclusions.cover(projects, project, folder)
                        || exclusions.coverPath(path)
                        || Exclusions.sessionsOf(file).anyMatch(exclusions.sessions()::contains));
    }
}
