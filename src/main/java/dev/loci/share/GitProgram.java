package dev.loci.share;

import dev.loci.home.ChildProgram;
import dev.loci.home.Environment;
import dev.loci.model.LociException;
import dev.loci.redact.Redactor;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.stream.Stream;

/** Runs the user's {@code git} in a folder, with the command's own environment. */
final class GitProgram {
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    /** Inside a git hook these name the user's project, which must not be touched. */
    private static final List<String> OTHER_REPOSITORY = List.of(
            "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE");

    private final Environment environment;
    private final Path folder;
    private final Path settings;

    /** @param settings the store's own git settings, which may say how to reach a remote */
    GitProgram(Environment environment, Path folder, Path settings) {
        this.environment = environment;
        this.folder = folder;
        this.settings = settings;
    }

    /** @param purpose completes "Git could not …" */
    String run(String purpose, String... arguments) throws IOException {
        var variables = new HashMap<>(environment.variables());
        variables.keySet().removeAll(OTHER_REPOSITORY);
        ChildProgram git = ChildProgram.run(
                "Sharing",
                Stream.concat(Stream.of("git", "-c", "include.path=" + settings), Stream.of(arguments))
                        .toList(),
                variables,
                folder,
                PATIENCE);
        if (git.status() != 0) {
            throw LociException.failure("Git could not %s. Your memories are intact.\n%s"
                    .formatted(purpose, Redactor.redact((git.out() + "\n" + git.err()).strip())));
        }
        return git.out();
    }
}
