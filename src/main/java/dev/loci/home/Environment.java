package dev.loci.home;

import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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

    /** The name of the client whose agent runs this command. Nothing for a person. */
    public Optional<String> agent() {
        // Claude Code's editor extensions set CLAUDECODE and their port in the person's own terminals too.
        boolean editorsTerminal = variable("CLAUDE_CODE_SSE_PORT").isPresent()
                && variable("CLAUDE_CODE_CHILD_SESSION")
                        .or(() -> variable("CLAUDE_CODE_ENTRYPOINT"))
                        .isEmpty();
        return Agents.SIGNS.stream()
                .filter(sign ->
                        variable(sign.getKey()).isPresent() && !(editorsTerminal && sign.getValue() == ClientId.CLAUDE))
                .map(sign -> sign.getValue().toString())
                .findFirst();
    }

    /** What a client is started with. The launcher replaces {@code LC_ALL} for the JVM, and keeps the user's under another name. */
    public Map<String, String> variablesOfChild() {
        var theirs = new HashMap<>(variables);
        theirs.put("PWD", workingFolder.toString());
        String locale = theirs.remove("LOCI_USERS_LC_ALL");
        if (locale != null) {
            theirs.compute("LC_ALL", (_, _) -> locale.isEmpty() ? null : locale);
        }
        return theirs;
    }

    /** For what the person does in a program that an agent started for them. */
    public Environment withoutAgent() {
        var others = new HashMap<>(variables);
        Agents.SIGNS.forEach(sign -> others.remove(sign.getKey()));
        return new Environment(others, workingFolder, platform, clock);
    }

    /** A class of its own, so that a hook does not load it. */
    private static final class Agents {
        /** The variables that clients set in their agents' shells. */
        static final List<Map.Entry<String, ClientId>> SIGNS = List.of(
                Map.entry("CLAUDECODE", ClientId.CLAUDE),
                Map.entry("CODEX_THREAD_ID", ClientId.CODEX),
                Map.entry("CODEX_SANDBOX", ClientId.CODEX),
                Map.entry("GEMINI_CLI", ClientId.GEMINI),
                Map.entry("COPILOT_CLI", ClientId.COPILOT),
                Map.entry("CURSOR_AGENT", ClientId.CURSOR),
                Map.entry("OPENCODE", ClientId.OPENCODE),
                Map.entry("CLINE_WRAPPER_PATH", ClientId.CLINE),
                Map.entry("CLINE_ACTIVE", ClientId.CLINE),
                Map.entry("PI_CODING_AGENT", ClientId.PI),
                Map.entry("QWEN_CODE", ClientId.QWEN));
    }

    /** {@code LOCI_WORKER=off} forbids starting one. */
    public boolean allowsWorker() {
        return !variable("LOCI_WORKER").orElse("").equals("off");
    }
}
