package dev.loci.setup;

import dev.loci.disk.Jars;
import dev.loci.disk.Publisher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** The JVM leaves a signed jar's classes out of its start-up cache, and checks the signature at every start. JGit's is signed. */
final class UnsignedJars {
    private static final Pattern SIGNATURE = Pattern.compile("META-INF/[^/]+\\.(SF|RSA|DSA|EC)");

    private UnsignedJars() {}

    /** The jar itself if it is not signed, else a copy without its signature, which is the same every time. */
    static Path of(Path jar, Path folder, Publisher publisher) throws IOException {
        return Jars.without(SIGNATURE.asMatchPredicate(), jar, folder, publisher);
    }
}
