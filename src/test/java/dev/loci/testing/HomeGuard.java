package dev.loci.testing;

import java.util.List;
import java.util.Map;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Stops the test run before it starts, unless every home that code could find is a throw-away one. */
public final class HomeGuard implements LauncherSessionListener {
    static final List<String> VARIABLES = List.of("HOME", "LOCI_HOME", "CODEX_HOME", "CLAUDE_CONFIG_DIR");

    @Override
    public void launcherSessionOpened(LauncherSession session) {
        check(System.getenv(), System.getProperty("user.home"));
    }

    static void check(Map<String, String> variables, String jvmHome) {
        VARIABLES.forEach(name -> requireThrowAway(name, variables.get(name)));
        requireThrowAway("the JVM's home", jvmHome);
    }

    private static void requireThrowAway(String name, String path) {
        if (path == null || !path.contains("throw-away-home")) {
            throw new IllegalStateException(
                    "%s is %s. Run tests through Maven, which gives them a throw-away home.".formatted(name, path));
        }
    }
}
