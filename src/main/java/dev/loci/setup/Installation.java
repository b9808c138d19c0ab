package dev.loci.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.SearchPath;
import dev.loci.model.LociException;
import dev.loci.model.ShellWords;
import dev.loci.worker.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The copy of the program that outlives the checkout. It lies beside the default Loci home, never in it:
 *
 * <pre>
 * loci-program/builds/          a {@link BuildFolders}
 * loci-program/bin/loci         starts the current build; ~/.local/bin/loci links to it
 * loci-program/hooks/KEY/loci   the same with LOCI_HOME set, since clients may drop the variable
 * </pre>
 *
 * <p>The launchers' paths do not depend on the build, so an upgrade changes no client's settings.
 */
final class Installation {
    static final String FOLDER = "loci-program";
    static final String HOOKS = "hooks";

    private final Environment environment;
    private final Publisher publisher;
    private final Path root;

    Installation(Environment environment, Publisher publisher) {
        this.environment = environment;
        this.publisher = publisher;
        this.root = environment.dataFolder().resolve(FOLDER);
    }

    Path root() {
        return root;
    }

    /** Whether this home's hooks have a program to start. */
    boolean serves(Home home) throws IOException {
        return Files.isExecutable(hookLauncher(home)) && program().isPresent();
    }

    Optional<Program> program() throws IOException {
        return shelf(_ -> {})
                .currentId()
                .filter(id -> Files.exists(builds().resolve(id).resolve(Build.JAR)))
                .map(id -> new Program(builds().resolve(id).resolve(launcherName()), id));
    }

    Path hookLauncher(Home home) {
        return root.resolve(HOOKS).resolve(key(home)).resolve(launcherName());
    }

    /** What the user types {@code loci} for. Windows has no links for ordinary users, so there it is the launcher. */
    Path command() {
        return windows() ? launcher() : environment.userHome().resolve(".local/bin/loci");
    }

    /** Whether something that Loci did not put there has the command's name. */
    boolean commandIsForeign() throws IOException {
        return !windows() && Files.exists(command(), LinkOption.NOFOLLOW_LINKS) && !commandIsOurLink();
    }

    /** Copies the build unless it is installed already, and writes whichever launchers are missing or out of date. */
    void install(Build build, Home home, Consumer<String> warnings) throws IOException {
        shelf(warnings).makeCurrent(build);
        writeLauncher(launcher(), Optional.empty());
        writeLauncher(hookLauncher(home), Optional.of(home));
        if (!windows() && !commandIsForeign() && !linksHere()) {
            try {
                Files.createDirectories(requireNonNull(command().getParent()));
                Files.deleteIfExists(command());
                Files.createSymbolicLink(command(), launcher());
            } catch (IOException e) {
                warnings.accept("Capture works, but the command could not be linked (%s). Run it as %s."
                        .formatted(LociException.describe(e), launcher()));
            }
        }
    }

    /** Why typing {@code loci} in a shell would not start this program. */
    Optional<Problem> commandProblem() throws IOException {
        if (commandIsForeign()) {
            return Optional.of(new Problem(
                    command() + " is not Loci's, so it was left alone.",
                    "Link " + launcher() + " under another name."));
        }
        if (!Files.exists(command())) {
            return Optional.of(new Problem(command() + " is missing.", "Run " + launcher() + " setup."));
        }
        Path folder = requireNonNull(command().getParent());
        if (SearchPath.of(environment).contains(folder)) {
            return Optional.empty();
        }
        return Optional.of(new Problem(
                folder + " is not on your PATH.",
                windows()
                        ? "Add it under \"Edit environment variables for your account\"."
                        : "Add this line to your shell's profile: export PATH=\"$HOME/.local/bin:$PATH\""));
    }

    /** Removes the hook launchers of these homes, and the program once no home has one. Returns whether it is gone. */
    boolean uninstall(Set<String> homeKeys) throws IOException {
        for (String key : homeKeys) {
            Folders.deleteTree(root.resolve(HOOKS).resolve(key));
        }
        if (Folders.list(root.resolve(HOOKS)).stream().anyMatch(Files::isDirectory)) {
            return false;
        }
        if (linksHere()) {
            publisher.delete(command());
        }
        // Only our own folders, in case the user has put a Loci home or anything else in here.
        for (Path folder : List.of(root.resolve(HOOKS), root.resolve("bin"), builds())) {
            Folders.deleteTree(folder);
        }
        if (Folders.list(root).isEmpty()) {
            Folders.deleteTree(root);
        }
        return true;
    }

    static String key(Home home) {
        return Hashes.sha256(home.root().toString()).substring(0, 8);
    }

    private void writeLauncher(Path file, Optional<Home> home) throws IOException {
        byte[] script = (windows() ? cmdLauncher(file, home) : shLauncher(home)).getBytes(UTF_8);
        if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), script)) {
            publisher.publish(file, script);
        }
        BuildFolders.makeExecutable(file);
    }

    private String shLauncher(Optional<Home> home) {
        return """
                #!/bin/sh
                # Written by `loci setup`. Starts the installed build of Loci.
                %sshelf=%s
                if [ -r "$shelf/current" ] && read -r build_id <"$shelf/current" && [ -r "$shelf/$build_id/run.sh" ]; then
                  program=$shelf/$build_id
                  . "$program/run.sh"
                fi
                [ "${1-}" = hook ] && exit 0
                echo "The copy of Loci in $shelf is damaged. Run ./loci setup in a checkout; your data is not affected." >&2
                exit 3
                """.formatted(
                home.map(it -> "export LOCI_HOME=" + ShellWords.posix(it.root().toString()) + "\n")
                        .orElse(""),
                ShellWords.posix(builds().toString()));
    }

    private String cmdLauncher(Path file, Optional<Home> home) {
        // cmd reads each line in the console's code page, and a hook has a console of its own to change.
        String setHome = home.map(it -> "chcp 65001 >nul <nul\nset \"LOCI_HOME="
                        + it.root().toString().replace("%", "%%") + "\"\n")
                .orElse("");
        return """
                @echo off
                rem Written by "loci setup". Starts the installed build of Loci.
                setlocal DisableDelayedExpansion
                %sset "shelf=%%~dp0%s"
                set /p build_id=<"%%shelf%%\\current"
                "%%shelf%%\\%%build_id%%\\loci.cmd" %%*
                """.formatted(setHome, requireNonNull(file.getParent()).relativize(builds()))
                .replace("\n", "\r\n");
    }

    private boolean commandIsOurLink() throws IOException {
        return Files.isSymbolicLink(command())
                && Files.readSymbolicLink(command()).endsWith(Path.of(FOLDER, "bin", "loci"));
    }

    private boolean linksHere() throws IOException {
        return commandIsOurLink() && Files.readSymbolicLink(command()).equals(launcher());
    }

    private BuildFolders shelf(Consumer<String> warnings) {
        return new BuildFolders(builds(), publisher, warnings);
    }

    private Path builds() {
        return root.resolve("builds");
    }

    private Path launcher() {
        return root.resolve("bin").resolve(launcherName());
    }

    private String launcherName() {
        return windows() ? "loci.cmd" : "loci";
    }

    private boolean windows() {
        return environment.platform() == Environment.Platform.WINDOWS;
    }
}
