package dev.loci.embed;

import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Large files inside the program's jars. They are unpacked once, since inflating them takes longer than loading them. */
final class Resources {
    private Resources() {}

    static Path unpack(String resource, Path folder) throws IOException {
        Path file = folder.resolve(resource.substring(resource.lastIndexOf('/') + 1));
        if (!Files.isRegularFile(file)) {
            try (InputStream in = Resources.class.getResourceAsStream("/" + resource)) {
                if (in == null) {
                    throw LociException.failure("This copy of Loci does not include " + resource + ".");
                }
                new Publisher().publish(file, in::transferTo);
            }
        }
        return file;
    }
}
