package dev.loci.setup;

import dev.loci.disk.Publisher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The JVM leaves a signed jar's classes out of its start-up cache, and checks the signature at every start. JGit's is signed. */
final class UnsignedJars {
    private static final Pattern SIGNATURE = Pattern.compile("META-INF/[^/]+\\.(SF|RSA|DSA|EC)");

    private UnsignedJars() {}

    /** The jar itself if it is not signed, else a copy without its signature, which is the same every time. */
    static Path of(Path jar, Path folder, Publisher publisher) throws IOException {
        try (var signed = new ZipFile(jar.toFile())) {
            List<? extends ZipEntry> kept = signed.stream()
                    .filter(entry -> !SIGNATURE.matcher(entry.getName()).matches())
                    .toList();
            if (kept.size() == signed.size()) {
                return jar;
            }
            var bytes = new ByteArrayOutputStream();
            try (var out = new ZipOutputStream(bytes)) {
                for (ZipEntry entry : kept) {
                    var copy = new ZipEntry(entry.getName());
                    copy.setTimeLocal(entry.getTimeLocal());
                    out.putNextEntry(copy);
                    try (InputStream in = signed.getInputStream(entry)) {
                        in.transferTo(out);
                    }
                }
            }
            Path unsigned = folder.resolve(jar.getFileName());
            publisher.withoutForcing().publish(unsigned, bytes::writeTo);
            return unsigned;
        }
    }
}
