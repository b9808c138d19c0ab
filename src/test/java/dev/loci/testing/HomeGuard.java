package dev.loci.testing;

import java.util.List;
import java.util.Map;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Stops the test run before it starts, unless every home that code could find is a throw-away one. */
public final class HomeGuard implements LauncherSessionListener {
    static final List<String> VARIABLES = List.of("HOME", "LOCI_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR");

    /** Each of these leads to a place under the home if it is unset. */
    static final List<String> OPTIONAL_VARIABLES = List.of(
            "GEMINI_CLI_HOME",
            "COPILOT_HOME",
            "CONTINUE_GLOBAL_DIR",
            "CLINE_DIR",
            "CLINE_DATA_DIR",
            "PI_CODING_AGENT_DIR",
            "QWEN_HOME",
            "QWEN_RUNTIME_DIR",
            "XDG_DATA_HOME",
            "XDG_CONFIG_HOME",
            "USERPROFILE",
            "APPDATA",
            "LOCALAPPDATA");

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        check(System.getenv(), System.getProperty("user.home"));
    }

    static void check(Map<String, String> variables, String jvmHome) {
        VARIABLES.forEach(name -> requireThrowAway(name, variables.get(name)));
        OPTIONAL_VARIABLES.stream()
                .filter(name -> !variables.getOrDefault(name, "").isEmpty())
                .forEach(name -> requireThrowAway(name, variables.get(name)));
        requireThrowAway("the JVM's home", jvmHome);
    }

    public static boolean guards(String variable) {
        return VARIABLES.contains(variable) || OPTIONAL_VARIABLES.contains(variable);
    }

    private static void requireThrowAway(String name, String path) {
        if (path == null || !path.contains("throw-away-home")) {
            throw new IllegalStateException(
                    "%s is %s. Run tests through Maven, which gives them a throw-away home.".formatted(name, path));
        }
    }
}
