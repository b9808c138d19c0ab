package dev.loci.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Makes one file or folder the same as another. Links are left out. */
public final class Mirror {
    private Mirror() {}

    /** It writes only what differs, and deletes last. */
    public static void copy(Publisher publisher, Path from, Path to) throws IOException {
        Path source = Files.exists(from) ? from.toRealPath() : from;
        try (Publisher.Batch batch = publisher.batch()) {
            for (Path file : Folders.files(source)) {
                Path target = to.resolve(source.relativize(file));
                if (!Publisher.isTemporary(file) && (!Files.exists(target) || Files.mismatch(file, target) >= 0)) {
                    batch.add(target, out -> Files.copy(file, out));
                }
            }
            batch.commit();
        }
        if (Files.isDirectory(source)) {
            // Git does not know a repository without its empty folders.
            try (Stream<Path> tree = Files.walk(source)) {
                for (Path folder : tree.filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                        .toList()) {
                    Files.createDirectories(to.resolve(source.relativize(folder)));
                }
            }
        }
        publisher.deleteAll(Folders.files(to).stream()
                .filter(file -> !Files.exists(source.resolve(to.relativize(file))))
                .toList());
    }
}
