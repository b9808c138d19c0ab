package dev.loci.disk;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Makes altered copies of jars, which are the same every time. */
public final class Jars {
    private Jars() {}

    /** The jar itself if it has no such entry, else a copy in the folder without them. */
    public static Path without(Predicate<String> unwanted, Path jar, Path folder, Publisher publisher)
            throws IOException {
        try (var whole = new ZipFile(jar.toFile())) {
            if (whole.stream().map(ZipEntry::getName).noneMatch(unwanted)) {
                return jar;
            }
        }
        return copy(jar, unwanted.negate(), (_, bytes) -> bytes, folder, publisher);
    }

    /** A copy in the folder, with each entry as {@code change} makes it from its name and bytes. */
    public static Path rewrite(Path jar, BiFunction<String, byte[], byte[]> change, Path folder, Publisher publisher)
            throws IOException {
        return copy(jar, _ -> true, change, folder, publisher);
    }

    private static Path copy(
            Path jar,
            Predicate<String> kept,
            BiFunction<String, byte[], byte[]> change,
            Path folder,
            Publisher publisher)
            throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var whole = new ZipFile(jar.toFile());
                var out = new ZipOutputStream(bytes)) {
            for (ZipEntry entry :
                    whole.stream().filter(each -> kept.test(each.getName())).toList()) {
                var copy = new ZipEntry(entry.getName());
                copy.setTimeLocal(entry.getTimeLocal());
                out.putNextEntry(copy);
                try (InputStream in = whole.getInputStream(entry)) {
                    out.write(change.apply(entry.getName(), in.readAllBytes()));
                }
            }
        }
        Path altered = folder.resolve(jar.getFileName());
        publisher.withoutForcing().publish(altered, bytes::writeTo);
        return altered;
    }
}
