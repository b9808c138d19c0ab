package dev.loci.cli.restore;

import dev.loci.home.Environment;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Which conversation is to go on, and where. */
final class RestoreOptions {
    @Parameters(index = "0", paramLabel = "SESSION", description = "A session's id, or the start of it.")
    String session = "";

    @Option(names = "--cwd", paramLabel = "DIR", description = "The project's folder, if it has moved.")
    @Nullable
    String folder;

    @Nullable
    Path movedTo(Environment environment) {
        return folder == null ? null : environment.resolve(folder);
    }
}
