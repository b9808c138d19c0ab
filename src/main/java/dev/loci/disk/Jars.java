package dev.loci.disk;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Leaves entries out of jars. */
public final class Jars {
    private Jars() {}

    /** The jar itself if it has no such entry, else a copy in the folder without them, which is the same every time. */
    public static Path without(Predicate<String> unwanted, Path jar, Path folder, Publisher publisher)
            throws IOException {
        try (var whole = new ZipFile(jar.toFile())) {
            List<? extends ZipEntry> kept = whole.stream()
                    .filter(entry -> !unwanted.test(entry.getName()))
                    .toList();
            if (kept.size() == whole.size()) {
                return jar;
            }
            var bytes = new ByteArrayOutputStream();
            try (var out = new ZipOutputStream(bytes)) {
                for (ZipEntry entry : kept) {
                    var copy = new ZipEntry(entry.getName());
                    copy.setTimeLocal(entry.getTimeLocal());
                    out.putNextEntry(copy);
                    try (InputStream in = whole.getInputStream(entry)) {
                        in.transferTo(out);
                    }
                }
            }
            Path smaller = folder.resolve(jar.getFileName());
            publisher.withoutForcing().publish(smaller, bytes::writeTo);
            return smaller;
        }
    }
}
