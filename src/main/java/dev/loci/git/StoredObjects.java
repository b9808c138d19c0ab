package dev.loci.git;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.internal.storage.file.Pack;
import org.eclipse.jgit.internal.storage.pack.PackWriter;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;

/** Every object that a repository holds, whether or not anything refers to it. */
final class StoredObjects {
    /** Git's notes of its last commands, which name objects or repeat messages. */
    private static final List<String> NOTES =
            List.of("logs", "ORIG_HEAD", "FETCH_HEAD", "COMMIT_EDITMSG", "MERGE_MSG", "AUTO_MERGE", "lost-found");

    private final Repository repository;
    private final Publisher publisher;
    private final ObjectDirectory database;
    private final Path folder;

    StoredObjects(Repository repository, Publisher publisher) {
        this.repository = repository;
        this.publisher = publisher;
        this.database = (ObjectDirectory) repository.getObjectDatabase();
        this.folder = database.getDirectory().toPath();
    }

    List<ObjectId> all() throws IOException {
        List<ObjectId> ids = new ArrayList<>();
        for (Path file : Folders.files(folder)) {
            String name = folder.relativize(file).toString().replaceAll("[/\\\\]", "");
            if (ObjectId.isId(name)) {
                ids.add(ObjectId.fromString(name));
            }
        }
        for (Pack pack : database.getPacks()) {
            pack.forEach(entry -> ids.add(entry.toObjectId()));
        }
        return ids;
    }

    /** Writes one pack of what the references lead to, and then deletes all else. The repository cannot be used afterwards. */
    void keepOnlyReachable() throws IOException {
        Set<ObjectId> tips = repository.getRefDatabase().getRefs().stream()
                .map(Ref::getObjectId)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        Set<Path> kept = new HashSet<>(Set.of(folder.resolve("info/alternates")));
        try (var writer = new PackWriter(repository)) {
            writer.preparePack(NullProgressMonitor.INSTANCE, tips, Set.of());
            var bytes = new ByteArrayOutputStream();
            writer.writePack(NullProgressMonitor.INSTANCE, NullProgressMonitor.INSTANCE, bytes);
            // Named after its bytes, so that it never replaces a pack whose index says otherwise.
            String name =
                    "pack/pack-" + Hashes.sha256(bytes.toByteArray()).substring(0, Constants.OBJECT_ID_STRING_LENGTH);
            publisher.publish(folder.resolve(name + ".pack"), bytes::writeTo);
            publisher.publish(folder.resolve(name + ".idx"), writer::writeIndex);
            kept.addAll(List.of(folder.resolve(name + ".pack"), folder.resolve(name + ".idx")));
        }
        for (String note : NOTES) {
            Folders.deleteTree(repository.getCommonDirectory().toPath().resolve(note));
        }
        database.close();
        // A pack goes before its index, since without that it could not be searched again.
        publisher.deleteAll(Folders.files(folder).stream()
                .filter(file -> !kept.contains(file))
                .sorted(Comparator.comparing(file -> file.toString().endsWith(".idx")))
                .toList());
    }
}
