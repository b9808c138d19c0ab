package dev.loci.home;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The folders in which the user's shell looks for programs. */
public final class SearchPath {
    private SearchPath() {}

    /** The program that the shell would start for that name. */
    public static Optional<Path> find(Environment environment, String name) {
        List<String> names = environment.platform() == Environment.Platform.WINDOWS
                ? List.of(name + ".exe", name + ".cmd")
                : List.of(name);
        return of(environment).stream()
                .flatMap(folder -> names.stream().map(folder::resolve))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Relative entries are left out: they would find programs in whatever project a command is run from. */
    public static List<Path> of(Environment environment) {
        String path = environment
                .variable("PATH")
                .or(() -> environment.variable("Path"))
                .orElse("");
        var folders = new ArrayList<Path>();
        for (String entry : path.split(File.pathSeparator, -1)) {
            try {
                Optional.of(Path.of(entry))
                        .filter(Path::isAbsolute)
                        .map(Path::normalize)
                        .ifPresent(folders::add);
            } catch (InvalidPathException _) {
                // Windows tolerates entries with stray quotes, which name no folder.
            }
        }
        return folders;
    }
}
