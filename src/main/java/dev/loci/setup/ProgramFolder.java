package dev.loci.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Publisher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** The launchers, jars and start-up caches of one build, as a release sees them. */
public record ProgramFolder(Path path) {
    /** The current build on a shelf. */
    public static ProgramFolder current(Path shelf) throws IOException {
        return new ProgramFolder(shelf.resolve(new BuildFolders(shelf, new Publisher(), _ -> {})
                .currentId()
                .orElseThrow(() -> new IOException(shelf + " has no current build"))));
    }

    /** By name, without those that are derived from the others. */
    public Map<String, Path> files() throws IOException {
        return Build.in(path).files();
    }

    /** Where the launchers look for a Java first. */
    public Path runtime() {
        return path.resolve(Build.RUNTIME);
    }

    /** Gives the files as they now are their id and their start-up caches. */
    public void finish() throws IOException {
        BuildFolders.makeExecutable(path.resolve("loci"));
        new Publisher().publish(path.resolve(Build.ID_FILE), (Build.in(path).id() + "\n").getBytes(UTF_8));
        StartupCaches.trainMissing(path, warning -> {
            throw new IllegalStateException(warning);
        });
    }
}
