package dev.loci.home;

import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a command inherits from whoever ran it. The user's home is resolved here and nowhere else.
 *
 * <p>The worker serves commands from many shells, so code takes this as a value and never asks the JVM.
 */
public record Environment(Map<String, String> variables, Path workingFolder, Platform platform, Clock clock) {
    private static final String PROJECT_FOLDER = "CLAUDE_PROJECT_DIR";

    /** The operating system, as far as paths differ. */
    public enum Platform {
        LINUX,
        MACOS,
        WINDOWS;

        public static Platform current() {
            String name = System.getProperty("os.name", "");
            return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : LINUX;
        }
    }

    public static Environment ofProcess() {
        return new Environment(System.getenv(), Path.of("").toAbsolutePath(), Platform.current(), new SystemClock());
    }

    /** A variable's value; an empty one counts as unset. */
    public Optional<String> variable(String name) {
        String value = variables.get(name);
        return value == null || value.isEmpty() ? Optional.empty() : Optional.of(value);
    }

    /** The absolute folder that a variable names. */
    public Optional<Path> folder(String name) {
        return variable(name).map(this::resolve);
    }

    /** Claude Code tells its hooks and servers the project's folder, which need not be their own. */
    public Path projectFolder() {
        return folder(PROJECT_FOLDER).orElse(workingFolder);
    }

    /** The same user in that folder, which also decides the project. */
    public Environment in(Path folder) {
        var others = new HashMap<>(variables);
        others.remove(PROJECT_FOLDER);
        return new Environment(others, folder, platform, clock);
    }

    /** A path as the user typed it, made absolute. */
    public Path resolve(String path) {
        return workingFolder.resolve(path).normalize();
    }

    /** There is no fallback to the JVM's own idea of the home: it ignores the variable, and would reach a real person's files. */
    public Path userHome() {
        String name = platform == Platform.WINDOWS ? "USERPROFILE" : "HOME";
        return folder(name)
                .orElseThrow(
                        () -> LociException.failure(name + " is not set, so Loci cannot tell where your files are."));
    }

    /** The platform's folder for applications' data. */
    public Path dataFolder() {
        return switch (platform) {
            case LINUX -> folder("XDG_DATA_HOME").orElseGet(() -> userHome().resolve(".local/share"));
            case MACOS -> userHome().resolve("Library/Application Support");
            case WINDOWS -> folder("LOCALAPPDATA").orElseGet(() -> userHome().resolve("AppData/Local"));
        };
    }

    /** The platform's folder for desktop applications' settings. */
    public Path settingsFolder() {
        return switch (platform) {
            case LINUX -> folder("XDG_CONFIG_HOME").orElseGet(() -> userHome().resolve(".config"));
            case MACOS -> dataFolder();
            case WINDOWS -> folder("APPDATA").orElseGet(() -> userHome().resolve("AppData/Roaming"));
        };
    }

    /** Looks the time zone up only when asked, since that is slow and a hook never needs it. */
    private static final class SystemClock extends Clock {
        @Override
        public ZoneId getZone() {
            return ZoneId.systemDefault();
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return Clock.system(zone);
        }

        @Override
        public Instant instant() {
            return Instant.now();
        }
    }

    /** The name of the client whose agent runs this command, by what each sets in its shell. Nothing for a person. */
    public Optional<String> agent() {
        // Claude Code's editor extensions set CLAUDECODE and their port in the person's own terminals too.
        boolean editorsTerminal = variable("CLAUDE_CODE_SSE_PORT").isPresent()
                && variable("CLAUDE_CODE_CHILD_SESSION")
                        .or(() -> variable("CLAUDE_CODE_ENTRYPOINT"))
                        .isEmpty();
        return Stream.of(
                        variable("CLAUDECODE").filter(_ -> !editorsTerminal).map(_ -> ClientId.CLAUDE),
                        variable("CODEX_THREAD_ID")
                                .or(() -> variable("CODEX_SANDBOX"))
                                .map(_ -> ClientId.CODEX),
                        variable("GEMINI_CLI").map(_ -> ClientId.GEMINI),
                        variable("COPILOT_CLI").map(_ -> ClientId.COPILOT),
                        variable("CURSOR_AGENT").map(_ -> ClientId.CURSOR),
                        variable("OPENCODE").map(_ -> ClientId.OPENCODE))
                .flatMap(Optional::stream)
                .findFirst()
                .map(ClientId::toString);
    }

    /** {@code LOCI_WORKER=off} forbids starting one. */
    public boolean allowsWorker() {
        return !variable("LOCI_WORKER").orElse("").equals("off");
    }
}
